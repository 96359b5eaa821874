/* Everything that one picture, or one strip of it, is drawn from.
 *
 * The view lists the fields that it needs and the engine fills them, so nothing in render/ knows an
 * algorithm. A scene borrows all that it points to, and belongs to one worker.
 */
#pragma once

#include <assert.h>

#include "base/field.h"
#include "render/picture.h"

/* What pictures need to know of a world. */
struct ground {
    double extent, min_elevation, max_elevation;
    /* The usual metres from trough to peak of the detail between two spacings. */
    double (*relief)(const void *world, double fine, double coarse);
    const void *world;
    bool relief_follows_height; /* that is on high ground, and low ground has less */
    bool has_cells;             /* the pixels of tiles are its cheapest and sharpest samples */
    unsigned layers;            /* a bit for each that the world has */
};

enum { SCENE_FIELDS_MAX = 28 };

struct scene {
    const struct picture *picture;
    struct ground ground;
    struct window window; /* a pixel for each sample */
    int first_row, rows;  /* the band of that which is to be drawn */
    double exaggeration;  /* the view sets it, if the picture leaves that to the zoom */
    struct scratch *scratch;
    int field_count;
    struct field fields[SCENE_FIELDS_MAX];
};

/* Lists a window's elevations, with rivers and lakes at their surface unless the style shows beds.
 */
static inline struct field *scene_need(struct scene *scene, struct window window) {
    assert(scene->field_count < SCENE_FIELDS_MAX);
    scene->fields[scene->field_count] = (struct field){
        window, LAYER_BIT(LAYER_ELEVATION), .flat_inland = !scene->picture->style->shows_beds};
    return &scene->fields[scene->field_count++];
}

static inline bool scene_is_dressed(const struct scene *scene) {
    return scene->picture->style->needs & NEED_DRESS;
}
