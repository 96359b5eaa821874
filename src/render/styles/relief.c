/* The `relief` style, after Amit Patel's mapgen4. */
#include "render/style.h"

extern const char shaders_styles_relief_glsl[];

#define SUN_ALTITUDE 38

enum { OUTLINE, OUTLINE_COAST, LIGHT_ANGLE, TEXTURE, BIOME_COLORS };

static const struct param params[] = {
    [OUTLINE] = {"outline", PARAM_NUMBER, "1", 0, 10,
                 .description = "The strength of the ink on ridges. 1 is the usual amount."},
    [OUTLINE_COAST] = {"outline_coast", PARAM_NUMBER, "1", 0, 10,
                       .description = "The strength of the ink on coasts."},
    [LIGHT_ANGLE] = {LIGHT_ANGLE_PARAM("265")},
    [TEXTURE] = {"texture", PARAM_NUMBER, "1", 0, 4,
                 .description = "The strength of the grain on mountainsides."},
    [BIOME_COLORS] = {"biome_colors", PARAM_NUMBER, "1", 0, 1,
                      .description = "1 for full colour, down to 0 for parchment."},
};

static struct light light(const struct settings *settings) {
    return (struct light){settings_number(settings, LIGHT_ANGLE), SUN_ALTITUDE};
}

const struct style relief_style = {
    .name = "relief",
    .description = "Biome colours, light, rivers, and inked ridges and coasts.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_styles_relief_glsl,
    .needs = NEED_HEIGHT | NEED_ELEVATION | NEED_COVER | NEED_CLIMATE,
    .colour = COLOUR_LINEAR_LIGHT,
    .reach = 1,
    .lift = 48,
    .level_sea = true,
    .steepens = true,
    .cost = 90,
    .light = light,
};
