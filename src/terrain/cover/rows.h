/* What the kernels of the ground's cover share. Stateless. */
#pragma once

#include "base/field.h"
#include "base/simd.h"
#include "base/util.h"

/* From 0 where a value is `width` or more below 0, smoothly to 1 where it is as far above. */
SIMD_INLINE float above(float value, float width) {
    float t = CLAMP(0.5F + value * (0.5F / width), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/* One row of a window in a field of inputs, or `absent` if that has no such layer. */
static inline const float *input_row(const struct field *inputs, enum layer layer,
                                     const struct window *window, int row, const float *absent) {
    return field_has(inputs, layer) ? field_row(inputs, layer, window, row) : absent;
}

/* Where one row of a layer goes, which is `unwanted` if the field has no such layer. */
static inline float *output_row(const struct field *field, enum layer layer, int row,
                                float *unwanted) {
    return field_has(field, layer) ? field_row(field, layer, &field->window, row) : unwanted;
}
