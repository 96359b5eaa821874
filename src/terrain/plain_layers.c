#include "terrain/plain_layers.h"

#include "terrain/fractal/octaves.h"
#include "terrain/random.h"

void plain_moisture(const struct world *world, const struct field *inputs,
                    const struct field *field, struct scratch *scratch) {
    (void)inputs;
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_MOISTURE];
    struct recipe recipe = {
        .basis = BASIS_PERLIN,
        .seed = random_branch(world->seed, -1),
        .wavelength = world->extent / 3,
        .gain = 0.5,
        .lacunarity = 2.5,
        .range = {.middle = 0.5F, .half = 0.5F},
    };
    octaves_fill(&recipe, window, scratch, samples);
}

/* Its size goes in whole octaves, so it stays where it is on the ground from one picture to
 * another. */
void plain_grain(const struct world *world, const struct field *inputs, const struct field *field,
                 struct scratch *scratch) {
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_GRAIN];
    int octave = ilogb(3 * inputs->pixel);
    struct recipe recipe = {
        .basis = BASIS_PERLIN,
        .seed = random_branch(random_branch(world->seed, -2), octave),
        .wavelength = ldexp(1.7, octave),
        .gain = 0.9,
        .lacunarity = 1.9,
        .octaves = 2,
        .range = {.half = 1},
    };
    octaves_fill(&recipe, window, scratch, samples);
}
