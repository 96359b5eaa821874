/* The `normal` style: a normal map, for lighting elsewhere. */
#include "render/style.h"

extern const char shaders_styles_normal_glsl[];

static const struct param params[] = {
    {"convention", PARAM_CHOICE, "opengl", .words = WORDS("opengl", "directx"),
     .description = "Green is north, or for Unreal south."},
};

const struct style normal_style = {
    .name = "normal",
    .description = "A normal map: red is east, green is north, and blue is up.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_styles_normal_glsl,
    .needs = NEED_ELEVATION,
    .colour = COLOUR_RGB,
    .reach = 1,
    .shows_beds = true,
    .cost = 40,
};
