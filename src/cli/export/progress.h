/* A line of progress and time left, shown only if standard error is a terminal. For one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct progress {
    size_t total, done, done_before;
    double started, last_shown;
    bool visible;
};

struct progress progress_start(size_t done, size_t total);
void progress_step(struct progress *progress);

/* Clears the line. */
void progress_end(const struct progress *progress);
