/* Randomness as a function of a seed and a place, so that any sample can be made alone.
 *
 * Stateless. The 32-bit functions vectorise.
 */
#pragma once

#include <stdint.h>

#include "base/simd.h"

/* Sebastiano Vigna's SplitMix64 finaliser. */
SIMD_INLINE uint64_t random_mix64(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* An independent seed for each `index`. Chain it to hash several integers. */
SIMD_INLINE uint64_t random_branch(uint64_t seed, int64_t index) {
    return random_mix64(seed + ((uint64_t)index + 1) * 0x9e3779b97f4a7c15U);
}

/* From 0 up to 1. */
SIMD_INLINE double random_fraction(uint64_t seed, int64_t index) {
    return (double)(random_branch(seed, index) >> 11) * 0x1p-53;
}

/* The bits of a grid point, from its column's and its row's keys. The high bits are the best.
 * The multipliers are those of Chris Wellons's lowbias32. */
SIMD_INLINE uint32_t random_point(uint32_t column_key, uint32_t row_key) {
    uint32_t bits = (column_key ^ row_key) * 0x7feb352dU;
    return (bits ^ bits >> 15) * 0x846ca68bU;
}

/* From -1 to 1. */
SIMD_INLINE float random_signed(uint32_t bits) {
    return (float)(int32_t)bits * 0x1p-31F;
}

/* Adds `weight` times a value from -1 to 1 for each of some columns, of which `mask` keeps the bits
 * that count. */
typedef void random_add_row_kernel(uint64_t row, int64_t first, int count, int64_t mask,
                                   float weight, float *values);
SIMD_DECLARE(random_add_row);
