/* Adds up the CPU time that a request will take, to refuse it up front if that is too much.
 *
 * A plain value that starts zeroed.
 */
#pragma once

#include "outputs/output.h"

enum { ESTIMATE_PLACES = 8 }; /* about as many as stay in the memo store */

struct estimate {
    double drawing;     /* the most that one guide takes */
    double fill, setup; /* seconds */

    /* The last places whose memos were counted, the latest first: more windows there reuse them. */
    struct paid {
        uint64_t world;
        double square_x, square_y; /* or for a search, its landmark and infinity */
        double seconds;
    } paid[ESTIMATE_PLACES];
};

void estimate_add(struct estimate *estimate, const struct world *world, const struct window *window,
                  struct cost cost);

/* Adds the search for a named `center`, if it has one. */
void estimate_add_search(struct estimate *estimate, const struct request *request);

/* Adds a request's survey, and its whole window made as so many files of one cut. */
void estimate_add_files(struct estimate *estimate, const struct request *request,
                        const struct cut *cut, size_t count);

/* `advice` says what to reduce, and `parameter` is the first of those. */
bool estimate_check(const struct estimate *estimate, const struct policy *policy,
                    const char *parameter, const char *advice, struct error *error);
