/* The `landmask` style: Daniel Lubarov's flat land and water, with darker land along the shore. */
#include "render/style.h"

extern const char shaders_styles_landmask_glsl[];

const struct style landmask_style = {
    .name = "landmask",
    .description = "Flat colours for land and water. Land that touches water is darker.",
    .revision = 1,
    .shader = shaders_styles_landmask_glsl,
    .needs = NEED_ELEVATION | NEED_COVER,
    .colour = COLOUR_RGB,
    .reach = 1,
    .level_sea = true,
    .cost = 50,
};
