#include "terrain/random.h"

void SIMD_DEFINE(random_add_row)(uint64_t row, int64_t first, int count, int64_t mask, float weight,
                                 float *restrict values) {
    for (int i = 0; i < count; i++)
        values[i] += weight * random_signed((uint32_t)random_branch(row, (first + i) & mask));
}
