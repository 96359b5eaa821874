/* The phases that come before any byte. They find what a plan's requests left open: the first
 * centres each window that names a landmark, and the second measures each `range=fit`. What both
 * find is kept as memos.
 *
 * The state of a job that has them starts with a struct survey.
 */
#pragma once

#include "engine/job.h"
#include "outputs/files.h"

struct findings {
    struct position centre; /* of a landmark */
    struct window window;
    struct interval ranges[BANDS_MAX];

    struct blocks blocks;            /* that a fit is measured in */
    size_t first_block, block_count; /* among all the requests'; none if it is remembered */
};

struct survey {
    const struct request *requests; /* the plan's */
    struct findings *findings;      /* for each */
    size_t count;
};

extern const struct phase survey_locate, survey_measure;

/* For a plan type's begin() and end(). */
bool survey_begin(struct job *job, const struct request *requests, size_t count);
void survey_end(struct job *job);

/* A request's whole window. It is right once both phases are over. */
static inline struct file survey_file(const struct survey *survey, size_t index) {
    return (struct file){&survey->requests[index], survey->findings[index].window,
                         survey->findings[index].ranges};
}
