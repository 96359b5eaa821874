/* Everything that one picture, or one strip of it, is drawn from.
 *
 * The view lists the fields that it needs and the engine fills them, so nothing in render/ knows an
 * algorithm. A scene borrows all that it points to, and belongs to one worker.
 */
#pragma once

#include <assert.h>

#include "base/scratch.h"
#include "base/window.h"
#include "render/picture.h"

/* What pictures need to know of a world. */
struct ground {
    double extent, min_elevation, max_elevation;
    /* The usual metres from trough to peak of the detail between two spacings. */
    double (*relief)(const void *world, double fine, double coarse);
    const void *world;
};

struct field {
    struct window window;
    enum layer layer;
    float *samples;
};

enum { SCENE_FIELDS_MAX = 64 };

struct scene {
    const struct picture *picture;
    struct ground ground;
    struct window window; /* a pixel for each sample */
    struct scratch *scratch;
    int field_count;
    struct field fields[SCENE_FIELDS_MAX];
};

static inline void scene_need(struct scene *scene, struct window window, enum layer layer) {
    assert(scene->field_count < SCENE_FIELDS_MAX);
    scene->fields[scene->field_count++] = (struct field){window, layer, NULL};
}
