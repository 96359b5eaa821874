#include "render/cover.h"

static const struct channel {
    enum layer layer;
    float low, high;
    uint32_t absent; /* the byte where the world has no such layer */
} channels[] = {
    {LAYER_MOISTURE, 0, 1},
    {LAYER_COLD, 0, 1, 0},
    {LAYER_RIVERS, -RIVER_DISTANCE_REACH, RIVER_DISTANCE_REACH, 255},
    {LAYER_GRAIN, -1, 1},
};

void cover_need(struct scene *scene, struct window window, double pixel) {
    if (!(scene->picture->style->needs & NEED_COVER))
        return;
    for (size_t i = 0; i < COUNT(channels); i++)
        if (scene->ground.layers & 1U << channels[i].layer)
            scene_need(scene, window, channels[i].layer)->pixel = pixel;
}

const uint32_t *cover_pack(const struct scene *scene, const struct window *window) {
    size_t count = window_samples(window);
    uint32_t *texels = SCRATCH_ARRAY(scene->scratch, uint32_t, count), blank = 0;
    for (size_t i = 0; i < COUNT(channels); i++)
        blank |= scene_field(scene, window, channels[i].layer) ? 0 : channels[i].absent << 8 * i;
    for (size_t i = 0; i < count; i++)
        texels[i] = blank;
    for (size_t i = 0; i < COUNT(channels); i++) {
        const struct field *field = scene_field(scene, window, channels[i].layer);
        if (field)
            SIMD(cover_add, field->samples, count, channels[i].low, channels[i].high, (int)i,
                 texels);
    }
    return texels;
}
