#include "render/heights.h"

#include "base/spline.h"

/* The base's spacing in pixels. Hills up to about half a tile wide survive its removal. A map
 * with a level sea keeps hills twice as wide, so that its peaks stay pointed. */
#define BASE_PIXELS 48

/* Relief under this share of the world's range would show float32's rounding. */
#define LEAST_SPAN 1e-4

/* Where the sea stays level the picture is a map, and the span is at least this many times the
 * relief between nearby pixels. Otherwise ranges seen from far away would rise as spikes. */
#define GENTLEST_LIFT 3.5

/* The pixels of height that the same relief is lit as. */
#define LOOKS_STEEP 9

static double pixel_relief(const struct scene *scene, double spacing) {
    const struct ground *ground = &scene->ground;
    double pixel = spacing * scene->picture->scale,
           range = ground->max_elevation - ground->min_elevation;
    return MAX(ground->relief(ground->world, pixel, 4 * pixel), LEAST_SPAN * range / 12);
}

struct height_rule height_rule_for(const struct scene *scene, double spacing) {
    const struct picture *picture = scene->picture;
    const struct style *style = picture->style;
    const struct ground *ground = &scene->ground;
    double pixel = spacing * picture->scale;
    double zoom = log2(ground->extent / (TILE_SIZE * pixel));
    bool whole_range = style->world_contrast && style->world_contrast(&picture->style_settings);

    double range = ground->max_elevation - ground->min_elevation;
    double bottom = style->level_sea ? MAX(ground->min_elevation, 0) : ground->min_elevation;
    struct height_rule rule = {
        .locality = whole_range ? 0 : CLAMP((zoom - 1) / 1.25, 0, 1),
        .base_spacing = (style->level_sea ? 2 : 1) * BASE_PIXELS * pixel,
        .middle = (bottom + ground->max_elevation) / 2,
        .span = MAX(ground->max_elevation - bottom, LEAST_SPAN * range),
        .level_sea = style->level_sea,
    };
    if (rule.locality > 0) {
        double relief = ground->relief(ground->world, pixel, rule.base_spacing);
        rule.span += rule.locality * (CLAMP(relief, LEAST_SPAN * range, rule.span) - rule.span);
    }
    if (style->level_sea)
        rule.span = MAX(rule.span, GENTLEST_LIFT * pixel_relief(scene, spacing));
    else if (ground->relief_follows_height)
        rule.high_ground = 0.3 * ground->max_elevation;
    return rule;
}

struct slope_gain height_slope_gain(const struct scene *scene, double spacing) {
    double pixel = spacing * scene->picture->scale,
           zoom = log2(scene->ground.extent / (TILE_SIZE * pixel));
    return (struct slope_gain){
        (float)MAX(1.5, LOOKS_STEEP * pixel / pixel_relief(scene, spacing)),
        scene->ground.relief_follows_height ? (float)CLAMP((zoom - 2.5) / 3, 0, 1) : 0};
}

void height_exaggerate(struct scene *scene, double metres, double slope) {
    const struct ground *ground = &scene->ground;
    if (!scene->picture->suits_zoom)
        return;
    double range = ground->max_elevation - ground->min_elevation;
    double relief = ground->relief(ground->world, metres / 4, metres);
    scene->exaggeration = MAX(slope * metres / CLAMP(relief, LEAST_SPAN * range, range), 1);
}

struct window height_base_window(const struct height_rule *rule, const struct window *ground) {
    struct grid grid = {SPLINE_SMOOTH, rule->base_spacing};
    return cells_window(spline_support(&grid, ground), rule->base_spacing, false);
}
