/* What the 3D views share. A view's mesh records what each pixel sees, the style colours that, and
 * a last pass smooths the edges. A large picture goes in bands, which bounds the memory and the
 * time of a step. Stateless.
 */
#pragma once

#include "base/samples.h"
#include "render/canvas.h"
#include "render/heights.h"

enum { SOLID_LEVELS_MAX = SCENE_FIELDS_MAX };

struct solid {
    /* Nested windows of one size, each at twice the spacing of the last. */
    struct window levels[SOLID_LEVELS_MAX];
    int level_count;
    float origin[2];                   /* in every level, in samples from its first */
    float shifts[SOLID_LEVELS_MAX][2]; /* added to that in each, and less than a sample */
    float detail_radius; /* samples from the origin to where a level has given way to the next */
    float pixel_samples; /* roughly, the samples to a pixel of the picture */
    struct slope_gain slope_gain;
    bool level_sea;
    struct bounds heights; /* the elevations of heights 0 and 1 */

    float far;         /* samples of level 0 to where all is haze; 0 for a block */
    float altitude;    /* likewise */
    float sky[2];      /* how far rays point up at the picture's top and bottom */
    float sight[3][3]; /* the way that the middle looks, and what each pixel right and down adds */
    float eye;         /* metres, exaggerated */
    struct clearing clearing;
    float strata[3]; /* a block's bottom, top and layer thickness, in metres */

    const char *vertex_shader;
    /* Sets the vertex shader's own uniforms, and draws. */
    void (*draw_mesh)(const struct program *program, const struct solid *solid);
};

extern const char shaders_views_solid_glsl[];

/* Lists a field for each of its levels, in order. */
void solid_need(struct scene *scene, const struct solid *solid);

/* Sets its sight, from radians and the tangent of the angle from one pixel to the next. */
void solid_aim(struct solid *solid, double heading, double pitch, double pixel);

int solid_band_rows(int width);
size_t solid_memory(const struct scene *scene);

bool solid_draw(struct canvas *canvas, const struct scene *scene, const struct solid *solid,
                struct error *error);
