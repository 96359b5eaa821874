/* Counts of durations by size, as Prometheus wants them. Starts zeroed. Safe from any thread. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum { HISTOGRAM_BOUNDS = 12 };

static const double histogram_bounds[HISTOGRAM_BOUNDS] = {0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03,
                                                          0.1,    0.3,    1,     3,     10,   30};

struct histogram {
    atomic_uint_fast64_t counts[HISTOGRAM_BOUNDS + 1]; /* not cumulative; the last has no bound */
    atomic_uint_fast64_t nanoseconds;
};

static inline void histogram_add(struct histogram *histogram, double seconds) {
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && seconds > histogram_bounds[bucket])
        bucket++;
    histogram->counts[bucket]++;
    histogram->nanoseconds += (uint64_t)(seconds * 1e9);
}
