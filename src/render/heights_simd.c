#include "base/soft_limit.h"
#include "base/spline.h"
#include "render/heights.h"

/* Local relief is linear over this share of the way from mid grey to black or white. */
#define LOCAL_KNEE 0.5

/* Of the span, on the lowest ground. It takes hold only once the relief is all local. */
#define LEAST_SHARE 0.05

static void world_heights(const struct height_rule *rule, const float *restrict elevations,
                          size_t count, float *restrict heights) {
    float bottom = (float)(rule->middle - rule->span / 2), per_metre = (float)(1 / rule->span);
    for (size_t i = 0; i < count; i++)
        heights[i] = CLAMP((elevations[i] - bottom) * per_metre, 0.0F, 1.0F);
}

/* `heights` comes in holding the base. */
static void local_heights(const struct height_rule *rule, const float *restrict elevations,
                          size_t count, float *restrict heights) {
    float locality = (float)rule->locality, rest = (float)((1 - rule->locality) * rule->middle);
    float knee = (float)(0.999 - rule->locality * (0.999 - LOCAL_KNEE));
    float per_half_span = (float)(2 / rule->span);
    float high_ground = (float)(rule->high_ground + 1e-9);
    float low_ground =
        high_ground * (float)pow(LEAST_SHARE, rule->high_ground > 0 ? pow(rule->locality, 8) : 0);
    for (size_t i = 0; i < count; i++) {
        float middle = rest + locality * heights[i];
        float ground = fabsf(heights[i]);
        ground = MAX(ground, low_ground);
        ground = MIN(ground, high_ground);
        heights[i] = 0.5F + 0.5F * soft_limit((elevations[i] - middle) *
                                                  (per_half_span * high_ground) / ground,
                                              knee);
    }
}

/* Nothing stands higher in the picture than it does above the sea. */
static void level_sea(const struct height_rule *rule, const float *restrict elevations,
                      size_t count, float *restrict heights) {
    float per_metre = (float)(1 / rule->span);
    for (size_t i = 0; i < count; i++)
        heights[i] = MIN(heights[i], MAX(elevations[i], 0.0F) * per_metre);
}

void SIMD_DEFINE(heights_fill)(const struct height_rule *rule, const struct field *ground,
                               const struct field *base, struct scratch *scratch, float *heights) {
    size_t count = window_samples(&ground->window);
    const float *elevations = ground->samples[LAYER_ELEVATION];
    if (rule->locality > 0) {
        struct grid grid = {SPLINE_SMOOTH, rule->base_spacing, .cells = window_cells(&base->window),
                            .samples = base->samples[LAYER_ELEVATION]};
        SIMD(spline_fill, &grid, &ground->window, scratch, heights);
        local_heights(rule, elevations, count, heights);
    } else {
        world_heights(rule, elevations, count, heights);
    }
    if (rule->level_sea)
        level_sea(rule, elevations, count, heights);
}
