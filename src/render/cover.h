/* What covers the ground, for the styles that colour it: moisture, cold, rivers and grain, as the
 * four bytes of one texel. Stateless. */
#pragma once

#include "base/simd.h"
#include "render/scene.h"

/* Adds its layers to a field, if the style needs them. `pixel` is in metres, at scale 1. */
void cover_need(const struct scene *scene, struct field *field, double pixel);

/* Packs them into the scratch. */
const uint32_t *cover_pack(const struct field *field, struct scratch *scratch);

/* Maps `low` to 0 and `high` to 255, and adds that to each texel as the given byte. */
typedef void cover_add_kernel(const float *samples, size_t count, float low, float high, int byte,
                              uint32_t *texels);
SIMD_DECLARE(cover_add);

/* The tops of what stands on the ground, and the level of the sea. */
typedef void cover_tops_kernel(const float *elevations, const float *standing, size_t count,
                               float *tops);
SIMD_DECLARE(cover_tops);
