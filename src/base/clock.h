/* Time for measuring intervals. Stateless. */
#pragma once

#include <time.h>

static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The seconds since *start, which moves to now. */
static inline double clock_lap(double *start) {
    double before = *start;
    *start = clock_seconds();
    return *start - before;
}
