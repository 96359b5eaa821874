/* The `natural` style: the ground as a camera would see it. */
#include "base/field.h"
#include "render/style.h"

extern const char shaders_styles_natural_glsl[];

enum { LIGHT_ANGLE, LIGHT_ALTITUDE, SHADOWS, LIT };

static const struct param params[] = {
    [LIGHT_ANGLE] = {LIGHT_ANGLE_PARAM("290")},
    [LIGHT_ALTITUDE] = {LIGHT_ALTITUDE_PARAM("32", 1)},
    [SHADOWS] = {"shadows", PARAM_NUMBER, "1", 0, 1,
                 .description = "The strength of cast shadows."},
    [LIT] = {"lit", PARAM_BOOLEAN, "true",
             .description = "false gives the bare colours, for lighting elsewhere."},
};

const struct style natural_style = {
    .name = "natural",
    .description = "Rock, sand, grass, forest, snow and water, in sunlight and shadow.",
    .revision = DRESS_REVISION,
    .params = PARAM_TABLE(params),
    .shader = shaders_styles_natural_glsl,
    .needs = NEED_ELEVATION | NEED_DRESS,
    .colour = COLOUR_LINEAR_LIGHT,
    .reach = 1,
    .level_sea = true,
    .steepens = true,
    .cost = 90,
    .light = style_given_light,
};
