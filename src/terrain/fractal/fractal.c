/* The `perlin` and `simplex` algorithms: the same fractal sum over two kinds of gradient noise. */
#include "base/text.h"
#include "terrain/fractal/octaves.h"

/* Lattice coordinates stay exact enough, 2^40 m out, for cells down to this many metres. */
#define FINEST_OCTAVE 0.001

enum { WAVELENGTH, OCTAVES, GAIN, LACUNARITY, FRACTAL, WARP };

static const struct param params[] = {
    [WAVELENGTH] = {WAVELENGTH_PARAM,
                    .description = "Metres across the largest features. Defaults to extent / 4."},
    [OCTAVES] = {"octaves", PARAM_INTEGER, "auto", 1, 24, WORDS("auto"),
                 .description = "Layers of ever finer noise. auto uses those that the spacing can "
                                "show; a number makes elevation depend on position alone."},
    [GAIN] = {"gain", PARAM_NUMBER, "0.5", 0, 1,
              .description = "Each octave's height relative to the last. Higher is rougher."},
    [LACUNARITY] = {"lacunarity", PARAM_NUMBER, "2", 1.5, 4,
                    .description = "How many times finer each octave is than the last."},
    [FRACTAL] = {"fractal", PARAM_CHOICE, "fbm", .words = WORDS("fbm", "ridged", "billow"),
                 .description =
                     "Rolling hills, sharp crests, or rounded hills with sharp valleys."},
    [WARP] = {"warp", PARAM_NUMBER, "0", 0, 4,
              .description = "How far the ground is swirled sideways. 1 is the usual amount."},
};

extern const struct algorithm simplex_algorithm;

static struct recipe recipe_of(const struct world *world) {
    const struct settings *own = &world->own;
    return (struct recipe){
        .basis = world->algorithm == &simplex_algorithm ? BASIS_SIMPLEX : BASIS_PERLIN,
        .shape = (enum shape)settings_word(own, FRACTAL),
        .seed = world->seed,
        .wavelength = settings_number(own, WAVELENGTH),
        .gain = settings_number(own, GAIN),
        .lacunarity = settings_number(own, LACUNARITY),
        .warp = settings_number(own, WARP),
        .octaves = (int)settings_number(own, OCTAVES),
        .range = range_of(world),
    };
}

static bool settle(struct world *world, struct error *error) {
    settings_derive(&world->own, WAVELENGTH, world->extent / 4);
    struct recipe recipe = recipe_of(world);
    double cell = recipe.wavelength;
    for (int fitting = 0; fitting < recipe.octaves; fitting++) {
        if (cell < FINEST_OCTAVE)
            return error_invalid(error, "octaves",
                                 "octaves must be at most %d with a wavelength of %s and a "
                                 "lacunarity of %s, or the finest would be under 1 mm",
                                 fitting, numeral(recipe.wavelength).text,
                                 numeral(recipe.lacunarity).text);
        cell /= recipe.lacunarity;
    }
    return true;
}

static bool fill(const struct world *world, const struct field *field,
                 const struct workspace *workspace) {
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_ELEVATION];
    struct recipe recipe = recipe_of(world);
    octaves_fill(&recipe, window, workspace->scratch, samples);
    return true;
}

static double relief(const struct world *world, double fine, double coarse) {
    struct recipe recipe = recipe_of(world);
    return octaves_relief(&recipe, fine, coarse);
}

static struct cost cost(const struct world *world, const struct window *window, unsigned layers) {
    (void)layers;
    struct recipe recipe = recipe_of(world);
    return (struct cost){.fill = octaves_cost(&recipe, window)};
}

static int perlin_same_since(const struct world *world) {
    return settings_number(&world->own, WARP) > 0 ? 2 : 1;
}

#define FRACTAL_ALGORITHM                                                                          \
    .params = PARAM_TABLE(params), NOISE_DEFAULTS, .settle = settle, .fill = fill,                 \
    .relief = relief, .cost = cost

const struct algorithm perlin_algorithm = {
    .name = "perlin",
    .description = "Fractal gradient noise on a square lattice. The fastest.",
    .revision = 2,
    .same_since = perlin_same_since,
    FRACTAL_ALGORITHM,
};

const struct algorithm simplex_algorithm = {
    .name = "simplex",
    .description = "Fractal gradient noise on triangular lattices, with no preferred direction.",
    .revision = 2,
    FRACTAL_ALGORITHM,
};
