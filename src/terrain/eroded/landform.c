#include "terrain/eroded/landform.h"

#include "terrain/fractal/octaves.h"
#include "terrain/random.h"

int landform_depth(const struct landform *landform, double spacing) {
    return erosion_depth(&landform->erosion, NEAREST_LEVEL * MAX(spacing, WINDOW_MIN_SPACING));
}

struct land_shape shape_in_scratch(size_t count, struct scratch *scratch) {
    float *arrays = SCRATCH_ARRAY(scratch, float, 4 * count);
    return (struct land_shape){arrays, arrays + count, arrays + 2 * count, arrays + 3 * count,
                               SCRATCH_ARRAY(scratch, int32_t, count)};
}

bool landform_shape(const struct landform *landform, const struct window *window,
                    const struct workspace *workspace, const struct land_shape *shape) {
    size_t mark = workspace->scratch->used, count = window_samples(window);
    bool shaped = landform->shape(landform->world, window, workspace, shape);
    for (size_t i = 0; shaped && i < count; i++)
        shape->height[i] = shape->shore[i] > 0 ? shape->height[i] : 0;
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
        .range = {.half = 1},
    };
    float *samples = SCRATCH_ARRAY(scratch, float, window_samples(window));
    octaves_fill(&recipe, window, scratch, samples);
    return samples;
}
