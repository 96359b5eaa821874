/* The `normal` style: a normal map, for lighting elsewhere. */
#include "render/style.h"

extern const char shaders_styles_normal_glsl[];

const struct style normal_style = {
    .name = "normal",
    .description = "A normal map in OpenGL's convention: red is east, green is north, blue is up.",
    .revision = 1,
    .shader = shaders_styles_normal_glsl,
    .needs = NEED_ELEVATION,
    .colour = COLOUR_RGB,
    .reach = 1,
    .shows_beds = true,
    .cost = 40,
};
