#include "render/inputs.h"

#include "render/cover.h"

struct field *inputs_need(struct scene *scene, struct window window, double pixel) {
    struct field *field = scene_need(scene, window);
    cover_need(scene, field, pixel);
    if (scene_is_dressed(scene)) {
        field->layers |= LAYER_BIT(LAYER_COLOUR) | LAYER_BIT(LAYER_STANDING);
        field->pixel = window.spacing;
    }
    return field;
}

void inputs_reserve(struct canvas *canvas, const struct scene *scene, int width, int height) {
    texture_reserve(&canvas->textures[TEXTURE_ELEVATION], width, height);
    if (scene->picture->style->needs & (NEED_COVER | NEED_DRESS))
        texture_reserve(&canvas->textures[TEXTURE_COVER], width, height);
    if (scene_is_dressed(scene))
        texture_reserve(&canvas->textures[TEXTURE_DAYLIGHT], width, height);
}

static const float *tops_of(const struct field *field, struct scratch *scratch) {
    size_t count = window_samples(&field->window);
    float *tops = SCRATCH_ARRAY(scratch, float, count);
    SIMD(cover_tops, field->samples[LAYER_ELEVATION], field->samples[LAYER_STANDING], count, tops);
    return tops;
}

void inputs_store(struct canvas *canvas, const struct daylight *daylight, int x, int y) {
    const struct scene *scene = daylight->scene;
    const struct field *field = daylight->ground;
    size_t mark = scene->scratch->used;
    const void *texels[TEXTURE_ROLES] = {[TEXTURE_ELEVATION] = field->samples[LAYER_ELEVATION]};
    if (scene->picture->style->needs & NEED_COVER)
        texels[TEXTURE_COVER] = cover_pack(field, scene->scratch);
    if (scene_is_dressed(scene)) {
        uint32_t *light = SCRATCH_ARRAY(scene->scratch, uint32_t, window_samples(&field->window));
        SIMD(daylight_fill, daylight, light);
        texels[TEXTURE_DAYLIGHT] = light;
        texels[TEXTURE_COVER] = field->samples[LAYER_COLOUR];
        texels[TEXTURE_ELEVATION] = tops_of(field, scene->scratch);
    }
    for (int role = 0; role < TEXTURE_ROLES; role++)
        if (texels[role])
            texture_store(&canvas->textures[role], x, y, field->window.width, field->window.height,
                          texels[role]);
    scratch_rewind(scene->scratch, mark);
}

struct daylight inputs_of(const struct scene *scene, int ground, int first, int step, int count) {
    struct daylight daylight = {scene, &scene->fields[ground],
                                .coarser_count = CLAMP(count, 0, DAYLIGHT_FIELDS)};
    for (int i = 0; i < daylight.coarser_count; i++)
        daylight.coarser[i] = &scene->fields[first + i * step];
    return daylight;
}
