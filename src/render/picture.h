/* How a picture should look: a style and a view with all their parameters resolved.
 *
 * It starts zeroed, owns its settings until picture_clear(), and is read-only once read.
 */
#pragma once

#include "render/style.h"
#include "render/view.h"

struct picture {
    const struct style *style;
    const struct view *view;
    struct settings common; /* picture_params */
    struct settings style_settings, view_settings;
    double scale, exaggeration;
    bool suits_zoom; /* exaggeration=auto: it is 1 here, and each scene has its own */
};

extern const struct param_table picture_params;

/* `density` multiplies the scale: 2 for an @2x tile, else 1. */
bool picture_read(struct picture *picture, struct args *args, int density, struct error *error);

void picture_clear(struct picture *picture);

/* Refuses a view that cannot be drawn in parts, or drops it if it was inherited. */
bool picture_require_parts(struct picture *picture, struct args *args, struct error *error);

/* Refuses values that are each in range, but cannot be drawn together. */
bool picture_check(const struct picture *picture, struct error *error);

/* 1 for grey, 3 for RGB. */
static inline int picture_channels(const struct picture *picture) {
    return picture->style->colour == COLOUR_GREY ? 1 : 3;
}

/* Estimated CPU seconds to draw so many pixels in software. */
double picture_cost(const struct picture *picture, double pixels);
