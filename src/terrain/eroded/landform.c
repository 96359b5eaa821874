#include "terrain/eroded/landform.h"

#include "base/samples.h"
#include "terrain/fractal/octaves.h"
#include "terrain/random.h"

int landform_depth(const struct landform *landform, double spacing) {
    int depth = 0;
    while (ldexp(landform->erosion.root_cell, -depth) >
           NEAREST_LEVEL * MAX(spacing, WINDOW_MIN_SPACING))
        depth++;
    return depth;
}

int landform_depth_within(const struct landform *landform, double spacing) {
    int depth = 0;
    while (ldexp(landform->erosion.root_cell, -depth) > spacing)
        depth++;
    return depth;
}

bool landform_shape(const struct landform *landform, const struct window *window,
                    const struct workspace *workspace, float *shore, float *height) {
    size_t mark = workspace->scratch->used, count = window_samples(window);
    bool shaped = landform->shore(landform->world, window, workspace, shore);
    /* The heights cost the most, and the open sea of a rim has none. */
    if (shaped && SIMD(samples_bounds, shore, count).highest > 0)
        landform->height(landform->world, window, shore, workspace->scratch, height);
    for (size_t i = 0; shaped && i < count; i++)
        height[i] = shore[i] > 0 ? height[i] : 0;
    scratch_rewind(workspace->scratch, mark);
    return shaped;
}

float *landform_noise(const struct world *world, struct noise noise, const struct window *window,
                      struct scratch *scratch) {
    struct recipe recipe = {
        .basis = BASIS_SIMPLEX,
        .seed = random_branch(world->seed, noise.branch),
        .wavelength = world->extent / noise.features,
        .gain = noise.gain,
        .lacunarity = 2,
        .warp = noise.warp,
        .range = {.half = 1},
    };
    float *samples = SCRATCH_ARRAY(scratch, float, window_samples(window));
    octaves_fill(&recipe, window, scratch, samples);
    return samples;
}
