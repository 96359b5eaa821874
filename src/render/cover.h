/* What covers the ground, for the styles that colour it: moisture, cold, rivers and grain, as the
 * four bytes of one texel. Stateless. */
#pragma once

#include "base/simd.h"
#include "render/scene.h"

/* Lists the layers for one window, if the style needs them. `pixel` is in metres, at scale 1. */
void cover_need(struct scene *scene, struct window window, double pixel);

/* Packs the fields that were listed for a window into the scratch. */
const uint32_t *cover_pack(const struct scene *scene, const struct window *window);

/* Maps `low` to 0 and `high` to 255, and adds that to each texel as the given byte. */
typedef void cover_add_kernel(const float *samples, size_t count, float low, float high, int byte,
                              uint32_t *texels);
SIMD_DECLARE(cover_add);
