#include "render/picture.h"

enum { STYLE, VIEW, SCALE, EXAGGERATION };

static const char *style_name_at(size_t index) {
    return style_at(index) ? style_at(index)->name : NULL;
}

static const char *view_name_at(size_t index) {
    return view_at(index) ? view_at(index)->name : NULL;
}

static const struct param params[] = {
    [STYLE] = {"style", PARAM_CHOICE, "outline", .word_at = style_name_at,
               .description = "How the ground is coloured."},
    [VIEW] = {"view", PARAM_CHOICE, "map", .word_at = view_name_at,
              .description = "Where the ground lands in the picture."},
    [SCALE] = {"scale", PARAM_NUMBER, "1", 0.125, 4,
               .description = "Pixel density. Lift, line widths and local relief follow it, so a "
                              "picture with twice the pixels at scale 2 is the same, but sharper."},
    [EXAGGERATION] = {"exaggeration", PARAM_NUMBER, "1", 0, 100, WORDS("auto"),
                      .description = "Multiplies heights: how far the ground rises in the picture, "
                                     "and how steep it is to the light. auto suits the zoom."},
};

const struct param_table picture_params = PARAM_TABLE(params);

static bool read_view(struct picture *picture, struct args *args, struct error *error) {
    if (!settings_read(&picture->view_settings, &picture->view->params, args, error))
        return false;
    if (picture->view->settle)
        picture->view->settle(picture);
    return true;
}

bool picture_read(struct picture *picture, struct args *args, int density, struct error *error) {
    struct settings *common = &picture->common;
    if (!settings_read(common, &picture_params, args, error))
        return false;
    picture->style = style_at((size_t)settings_word(common, STYLE));
    picture->view = view_at((size_t)settings_word(common, VIEW));
    picture->scale = settings_number(common, SCALE) * density;
    picture->suits_zoom = settings_word(common, EXAGGERATION) != NO_WORD;
    picture->exaggeration = picture->suits_zoom ? 1 : settings_number(common, EXAGGERATION);
    return settings_read(&picture->style_settings, &picture->style->params, args, error) &&
           read_view(picture, args, error);
}

bool picture_check(const struct picture *picture, struct error *error) {
    return !picture->view->check || picture->view->check(picture, error);
}

bool picture_require_parts(struct picture *picture, struct args *args, struct error *error) {
    struct value *view = &picture->common.values[VIEW];
    if (picture->view->in_parts)
        return true;
    if (value_own(view))
        return error_invalid(error, "view",
                             "view=%s is one picture of a whole scene, so it cannot be cut into "
                             "tiles; use /v1/image",
                             picture->view->name);
    settings_reset(&picture->common, VIEW);
    picture->view = view_at((size_t)view->word);
    return read_view(picture, args, error);
}

void picture_clear(struct picture *picture) {
    settings_clear(&picture->common);
    settings_clear(&picture->style_settings);
    settings_clear(&picture->view_settings);
    *picture = (struct picture){0};
}

double picture_cost(const struct picture *picture, double pixels) {
    return picture->view->fixed_cost + 1e-9 * pixels * (picture->view->cost + picture->style->cost);
}
