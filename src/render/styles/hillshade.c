/* The `hillshade` style: the grey shaded relief that GIS tools draw. */
#include "render/style.h"

extern const char shaders_styles_hillshade_glsl[];

enum { LIGHT_ANGLE, LIGHT_ALTITUDE };

static const struct param params[] = {
    [LIGHT_ANGLE] = {LIGHT_ANGLE_PARAM("315")},
    [LIGHT_ALTITUDE] = {LIGHT_ALTITUDE_PARAM("45", 0)},
};

const struct style hillshade_style = {
    .name = "hillshade",
    .description = "Grey shaded relief of the true slopes, as gdaldem draws it.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_styles_hillshade_glsl,
    .needs = NEED_ELEVATION,
    .colour = COLOUR_GREY,
    .reach = 1,
    .cost = 60,
    .light = style_given_light,
};
