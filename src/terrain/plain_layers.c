#include "terrain/plain_layers.h"

#include "terrain/fractal/octaves.h"
#include "terrain/random.h"

void moisture_patches(uint64_t seed, double wavelength, double gain, const struct window *window,
                      struct scratch *scratch, float *samples) {
    struct recipe recipe = {
        .basis = BASIS_PERLIN,
        .seed = random_branch(seed, -1),
        .wavelength = wavelength,
        .gain = gain,
        .lacunarity = 2.5,
        .range = {.middle = 0.5F, .half = 0.5F},
    };
    octaves_fill(&recipe, window, scratch, samples);
}

bool plain_moisture(const struct world *world, const struct window *window,
                    const struct workspace *workspace, float *samples) {
    moisture_patches(world->seed, world->extent / 3, 0.5, window, workspace->scratch, samples);
    return true;
}

/* Its size goes in whole octaves, so it stays where it is on the ground from one picture to
 * another. */
void grain_fill(uint64_t seed, const struct window *window, double pixel, struct scratch *scratch,
                float *samples) {
    int octave = ilogb(3 * pixel);
    struct recipe recipe = {
        .basis = BASIS_PERLIN,
        .seed = random_branch(random_branch(seed, -2), octave),
        .wavelength = ldexp(1.7, octave),
        .gain = 0.9,
        .lacunarity = 1.9,
        .octaves = 2,
        .range = {.half = 1},
    };
    octaves_fill(&recipe, window, scratch, samples);
}
