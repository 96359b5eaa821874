/* The `hillshade` style: the grey shaded relief that GIS tools draw. */
#include "render/style.h"

extern const char shaders_styles_hillshade_glsl[];

static const struct param params[] = {
    {LIGHT_ANGLE_PARAM("315")},
    {"light_altitude", PARAM_NUMBER, "45", 0, 90,
     .description = "The light's degrees above the horizon."},
};

const struct style hillshade_style = {
    .name = "hillshade",
    .description = "Grey shaded relief of the true slopes, as gdaldem draws it.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_styles_hillshade_glsl,
    .needs = NEED_ELEVATION,
    .output = OUTPUT_GREY,
    .reach = 1,
    .cost = 60,
};
