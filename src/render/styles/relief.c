/* The `relief` style, after Amit Patel's mapgen4. */
#include "render/style.h"

extern const char shaders_styles_relief_glsl[];

static const struct param params[] = {
    {"outline", PARAM_NUMBER, "1", 0, 10,
     .description = "The strength of the ink on ridges. 1 is the usual amount."},
    {"outline_coast", PARAM_NUMBER, "1", 0, 10,
     .description = "The strength of the ink on coasts."},
    {LIGHT_ANGLE_PARAM("265")},
    {"texture", PARAM_NUMBER, "1", 0, 4,
     .description = "The strength of the grain on mountainsides."},
    {"biome_colors", PARAM_NUMBER, "1", 0, 1,
     .description = "1 for full colour, down to 0 for parchment."},
};

const struct style relief_style = {
    .name = "relief",
    .description = "Biome colours, light, rivers, and inked ridges and coasts.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_styles_relief_glsl,
    .needs = NEED_HEIGHT | NEED_ELEVATION | NEED_COVER,
    .output = OUTPUT_LINEAR_LIGHT,
    .reach = 1,
    .lift = 48,
    .level_sea = true,
    .cost = 90,
};
