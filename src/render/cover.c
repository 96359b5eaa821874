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

void cover_need(const struct scene *scene, struct field *field, double pixel) {
    if (!(scene->picture->style->needs & NEED_COVER))
        return;
    field->pixel = pixel;
    for (size_t i = 0; i < COUNT(channels); i++)
        if (channels[i].layer == LAYER_RIVERS || scene->picture->style->needs & NEED_CLIMATE)
            field->layers |= scene->ground.layers & LAYER_BIT(channels[i].layer);
}

const uint32_t *cover_pack(const struct field *field, struct scratch *scratch) {
    size_t count = window_samples(&field->window);
    uint32_t *texels = SCRATCH_ARRAY(scratch, uint32_t, count), blank = 0;
    for (size_t i = 0; i < COUNT(channels); i++)
        blank |= field_has(field, channels[i].layer) ? 0 : channels[i].absent << 8 * i;
    for (size_t i = 0; i < count; i++)
        texels[i] = blank;
    for (const struct channel *channel = channels; channel < channels + COUNT(channels); channel++)
        if (field_has(field, channel->layer))
            SIMD(cover_add, field->samples[channel->layer], count, channel->low, channel->high,
                 (int)(channel - channels), texels);
    return texels;
}
