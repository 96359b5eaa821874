/* Turns elevations into heights from 0 to 1, which is what pictures lift and shade.
 *
 * Over the world's whole range, a tile deep in the pyramid would be one flat grey. So from zoom 2
 * on, heights become local relief: the elevation less a smooth base, over the relief to be
 * expected at that zoom, softly limited. The base is the same world at a coarse spacing. All of it
 * depends on position and spacing alone, so tiles still join. Stateless.
 */
#pragma once

#include "base/simd.h"
#include "render/scene.h"

struct height_rule {
    double locality;     /* 0 for the world's range, up to 1 for local relief */
    double base_spacing; /* metres */
    double middle;       /* the elevation with height 1/2, where locality is 0 */
    double span;         /* metres from height 0 to height 1 */
    double high_ground;  /* if above 0: the span shrinks where the base is lower than this */
    bool level_sea;      /* the sea, and so the coast, has height 0 */
};

struct height_rule height_rule_for(const struct scene *scene, double spacing);

/* What makes the slopes between pixels about as steep, at any zoom, as mountains look. */
struct slope_gain {
    float everywhere;
    float lowlands; /* from 0 to 1: how far low ground's gentler slopes are made up for */
};

struct slope_gain height_slope_gain(const struct scene *scene, double spacing);

/* If the picture leaves its exaggeration to the zoom: sets one by which the mountains within so
 * many metres stand `slope` times as high as that, unless they are higher already. */
void height_exaggerate(struct scene *scene, double metres, double slope);

/* The window of the base under some ground. */
struct window height_base_window(const struct height_rule *rule, const struct window *ground);

/* `base` is read only if locality is above 0. */
typedef void heights_fill_kernel(const struct height_rule *rule, const struct field *ground,
                                 const struct field *base, struct scratch *scratch, float *heights);
SIMD_DECLARE(heights_fill);
