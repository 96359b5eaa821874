#include "terrain/eroded/landform.h"

#include "terrain/fractal/octaves.h"
#include "terrain/random.h"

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
