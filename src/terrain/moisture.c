#include "terrain/moisture.h"

#include "terrain/fractal/octaves.h"
#include "terrain/random.h"

bool plain_moisture(const struct world *world, const struct window *window,
                    const struct workspace *workspace, float *samples) {
    struct recipe recipe = {
        .basis = BASIS_PERLIN,
        .seed = random_branch(world->seed, -1),
        .wavelength = world->extent / 3,
        .gain = 0.5,
        .lacunarity = 2.5,
        .range = {.middle = 0.5F, .half = 0.5F},
    };
    octaves_fill(&recipe, window, workspace->scratch, samples);
    return true;
}
