/* The `outline` style: Amit Patel's one-line shader, which inks wherever the height jumps. */
#include "render/style.h"

extern const char shaders_styles_outline_glsl[];

enum { OUTLINE, CONTRAST };
enum { CONTRAST_LOCAL, CONTRAST_WORLD };

static const struct param params[] = {
    [OUTLINE] = {"outline", PARAM_NUMBER, "1", 0, 10,
                 .description = "The strength of the ink on ridges. 1 is the usual amount."},
    [CONTRAST] = {"contrast", PARAM_CHOICE, "local", .words = WORDS("local", "world"),
                  .description = "What black to white spans: the world's whole range, or from zoom "
                                 "2 on the relief of the ground in view."},
};

static bool world_contrast(const struct settings *settings) {
    return settings_word(settings, CONTRAST) == CONTRAST_WORLD;
}

const struct style outline_style = {
    .name = "outline",
    .description = "Grey, brighter with height, with inked silhouettes.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_styles_outline_glsl,
    .needs = NEED_HEIGHT,
    .colour = COLOUR_GREY,
    .reach = 1,
    .lift = 96,
    .cost = 20,
    .world_contrast = world_contrast,
};
