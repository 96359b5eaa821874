#include "terrain/fractal/octaves.h"

#include "terrain/random.h"

/* No permitted spacing shows a smaller cell (the finest is a quarter of 1 cm, on 512@2x tiles). */
#define SMALLEST_CELL (WINDOW_MIN_SPACING / 4)

/* An octave this much weaker than the first cannot change a float32 sum. */
#define NEGLIGIBLE 0x1p-32

/* Each frequency is off by up to this share. Lattices then never line up, and though each one's
 * hash wraps after 2^32 cells, their sum has no period. */
#define DETUNE 0.015

/* At warp=1 the ground moves by about this share of the wavelength, which squeezes it by up to
 * about WARP_SQUEEZE, so that octaves must fade sooner. */
#define WARP_DISTANCE 0.09
#define WARP_SQUEEZE 0.5

/* An octave is coarse from this many samples to a cell. With `octaves` none is, so that no bit
 * depends on the spacing. Far out, doubles could not place a lattice of smaller cells. */
#define COARSE_SAMPLES 14
#define COARSE_METRES 4

/* Measured over many cells of the kernels' noise. */
static const struct {
    double deviation;
    double mean_size; /* of |n| */
    double cell;      /* lattice spacing per wavelength, so that the bases' features match */
} bases[] = {
    [BASIS_PERLIN] = {3.782e8, 3.003e8, 1},
    [BASIS_SIMPLEX] = {1.524e8 / 16, 1.253e8 / 16, 1.6},
};

static int octave_count(const struct recipe *recipe) {
    int count = 1;
    double cell = recipe->wavelength / recipe->lacunarity, strength = recipe->gain;
    while (count < (recipe->octaves ? recipe->octaves : OCTAVES_MAX) && strength > NEGLIGIBLE &&
           (recipe->octaves || cell > SMALLEST_CELL)) {
        count++;
        cell /= recipe->lacunarity;
        strength *= recipe->gain;
    }
    return count;
}

/* The standard deviation of all the octaves together, where the first has 1. It counts those that
 * a spacing leaves out, so that zooming in adds detail and rescales nothing. */
static double total_deviation(const struct recipe *recipe, int count) {
    double variance = 0, strength = 1;
    for (int i = 0; i < count; i++) {
        variance += strength * strength;
        strength *= recipe->gain;
    }
    return sqrt(variance);
}

static double shown(const struct recipe *recipe, double cell, double spacing) {
    return detail_weight(cell / (spacing * (1 + WARP_SQUEEZE * recipe->warp)));
}

/* Turns the lattice by a random angle, then skews it so that its cells are pairs of equilateral
 * triangles. */
static void make_triangular(struct octave *octave, uint64_t seed) {
    const double skew = 0.36602540378443865; /* (√3 - 1) / 2 */
    double frequency = octave->ux;
    double half_tangent = random_fraction(seed, 4), scale = 1 + half_tangent * half_tangent;
    double cosine = frequency * (1 - half_tangent * half_tangent) / scale;
    double sine = frequency * 2 * half_tangent / scale;
    octave->ux = cosine + skew * (cosine + sine);
    octave->uy = -sine + skew * (cosine - sine);
    octave->vx = sine + skew * (cosine + sine);
    octave->vy = cosine + skew * (cosine - sine);
}

static struct octave make_octave(enum basis basis, uint64_t seed, double cell, double amplitude) {
    double detuned = cell * bases[basis].cell * (1 + DETUNE * (2 * random_fraction(seed, 0) - 1));
    struct octave octave = {
        .ux = 1 / detuned,
        .vy = 1 / detuned,
        .u0 = 256 * random_fraction(seed, 1),
        .v0 = 256 * random_fraction(seed, 2),
        .seed = (uint32_t)random_branch(seed, 3),
        .amplitude = (float)amplitude,
    };
    if (basis == BASIS_SIMPLEX)
        make_triangular(&octave, seed);
    return octave;
}

static void plan_warp(const struct recipe *recipe, struct octaves *octaves) {
    double cell = recipe->wavelength;
    double metres = recipe->warp * WARP_DISTANCE * cell / bases[BASIS_PERLIN].deviation;
    for (int i = 0; i < WARP_OCTAVES; i++) {
        uint64_t seed = random_branch(recipe->seed, OCTAVES_MAX + i);
        octaves->warp_x[i] = make_octave(BASIS_PERLIN, random_branch(seed, 0), cell, metres);
        octaves->warp_y[i] = make_octave(BASIS_PERLIN, random_branch(seed, 1), cell, metres);
        cell /= 2;
        metres *= 0.35;
    }
}

void octaves_plan(const struct recipe *recipe, double spacing, struct octaves *octaves) {
    bool folded = recipe->shape != SHAPE_FBM;
    double mean = folded ? bases[recipe->basis].mean_size : 0;
    double deviation = bases[recipe->basis].deviation;
    deviation = sqrt(deviation * deviation - mean * mean);

    int count = octave_count(recipe);
    double amplitude = RANGE_DEVIATION / (deviation * total_deviation(recipe, count));
    double cell = recipe->wavelength, mean_sum = 0;
    struct octave coarsest_first[OCTAVES_MAX];
    int kept = 0, coarse = 0;
    for (; kept < count; kept++) {
        double weight = recipe->octaves ? 1 : shown(recipe, cell, spacing);
        if (weight == 0)
            break;
        coarsest_first[kept] =
            make_octave(recipe->basis, random_branch(recipe->seed, kept), cell, amplitude * weight);
        coarse += !recipe->octaves && cell >= MAX(COARSE_SAMPLES * spacing, COARSE_METRES);
        mean_sum += mean * amplitude * weight;
        amplitude *= recipe->gain;
        cell /= recipe->lacunarity;
    }
    for (int i = 0; i < kept; i++)
        octaves->layers[i] = coarsest_first[kept - 1 - i];

    octaves->count = kept;
    octaves->fine_count = kept - coarse;
    octaves->basis = recipe->basis;
    octaves->range = recipe->range;
    octaves->folded = folded;
    octaves->sign = recipe->shape == SHAPE_RIDGED ? -1 : 1;
    /* Taking out each octave's mean keeps the ground level as octaves come and go. */
    octaves->bias = -octaves->sign * (float)mean_sum;
    octaves->warped = recipe->warp > 0;
    if (octaves->warped)
        plan_warp(recipe, octaves);
}

double octaves_relief(const struct recipe *recipe, double fine, double coarse) {
    int count = octave_count(recipe);
    double cell = recipe->wavelength, strength = 1, variance = 0;
    for (int i = 0; i < count; i++) {
        double weight = (recipe->octaves ? 1 : shown(recipe, cell, fine));
        double left = strength * weight * detail_left(cell, coarse);
        variance += left * left;
        strength *= recipe->gain;
        cell /= recipe->lacunarity;
    }
    return 2 * recipe->range.half * sqrt(variance) / total_deviation(recipe, count);
}

void octaves_fill(const struct recipe *recipe, const struct window *window, struct scratch *scratch,
                  float *samples) {
    struct octaves octaves;
    octaves_plan(recipe, window->spacing, &octaves);
    size_t mark = scratch->used;
    if (octaves.warped)
        SIMD(warped_grid, &octaves, window, scratch, samples);
    else if (octaves.basis == BASIS_SIMPLEX)
        SIMD(simplex_grid, &octaves, window, scratch, samples);
    else
        SIMD(perlin_grid, &octaves, window, scratch, samples);
    scratch_rewind(scratch, mark);
}

double octaves_cost(const struct recipe *recipe, const struct window *window) {
    struct octaves octaves;
    octaves_plan(recipe, window->spacing, &octaves);
    /* Octaves finer than the spacing, which `octaves` can ask for, gain nothing from the grid. */
    bool separable = recipe->basis == BASIS_PERLIN && !recipe->octaves;
    double nanoseconds = octaves.warped ? 4 * (octaves.count + 2 * WARP_OCTAVES)
                                        : 1 + octaves.count * (separable ? 0.4 : 2);
    double padded_width = window->width + 64;
    return 1e-9 * nanoseconds * padded_width * (window->height + 8);
}
