/* A view decides where the ground lands in the picture, in any style. Adding one is a file that
 * defines this table, its shaders, and a line in view.c. Tables are constant.
 */
#pragma once

#include "params/settings.h"

struct canvas;
struct picture;
struct scene;

struct view {
    const char *name;
    const char *description;
    int revision; /* goes up with any change to a released view's look */
    struct param_table params;

    /* The fragment shader that goes around a style's: it defines main(), and what
     * shaders/ground.glsl declares. */
    const char *shader;

    double cost, fixed_cost; /* estimated nanoseconds a pixel, and seconds a picture */
    int largest_side;
    /* Any part of the picture can be drawn alone. Only such a view has tiles, or goes in strips. */
    bool in_parts;
    /* It looks out from one place, the middle of the window, whose spacing then means nothing. */
    bool from_a_point;

    /* Derives the defaults that depend on other values. May be NULL. */
    void (*settle)(struct picture *picture);

    /* Checks values against each other, for a picture that will be drawn. May be NULL. */
    bool (*check)(const struct picture *picture, struct error *error);

    /* Lists the fields that draw() needs. */
    void (*plan)(struct scene *scene);

    /* Bytes that it keeps from picture to picture, such as the names of its meshes. Each GL context
     * has its own, which start as zeros and go with it, so they may own nothing but GL objects. */
    size_t state_size;

    /* For a view that is not in parts: the rows of each band that it is drawn in, and the bytes
     * that the device needs for one. */
    int (*band_rows)(int width);
    size_t (*memory)(const struct scene *scene);

    /* Draws the scene's band into the canvas's target. */
    bool (*draw)(struct canvas *canvas, void *state, const struct scene *scene,
                 struct error *error);
};

/* NULL past the last. */
const struct view *view_at(size_t index);
