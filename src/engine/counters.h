/* The engine's totals since the start. They start zeroed, and are safe from any thread. */
#pragma once

#include "base/histogram.h"
#include "engine/piece.h"

struct counters {
    atomic_uint_fast64_t generated; /* results computed, not found in a cache */
    atomic_uint_fast64_t samples;
    atomic_uint_fast64_t merged;    /* requests that joined an equal one */
    atomic_uint_fast64_t abandoned; /* jobs dropped because every reader had left */
    struct histogram stages[STAGE_COUNT];
    struct histogram queue_wait, short_steps, long_steps;
};
