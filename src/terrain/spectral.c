/* The `spectral` algorithm, after Amit Patel's "2D noise" page: an inverse Fourier transform of
 * waves with random phases and amplitude f^exponent.
 *
 * The transform gives a patch, a memo, that covers one `extent` square with at least four samples
 * to its shortest wave. A spline then reads it at any position. Each wave is boosted beforehand by
 * as much as the spline will weaken it. Coarse spacings get a patch of their own without the waves
 * that they cannot show.
 */
#include <kiss_fftr.h>
#include <string.h>

#include "base/samples.h"
#include "base/spline.h"
#include "terrain/exact.h"
#include "terrain/random.h"
#include "terrain/range.h"

/* The highest peak of the whole band reaches this share of the range. The soft limit starts above
 * it, only to catch a coarse patch's stray peaks, so that it adds no waves of its own. */
#define PEAK 0.93F
#define KNEE 0.96F

enum {
    BORDER = 4, /* the samples that a patch repeats, for the spline */
    LARGEST_SIDE = 2048,
};

enum { EXPONENT, MIN_FREQUENCY, MAX_FREQUENCY };

static const struct param params[] = {
    [EXPONENT] = {"exponent", PARAM_NUMBER, "-1.8", -4, 4,
                  .description = "A wave's amplitude is its frequency to this power. Below 0 gives "
                                 "landscapes, -1 pink noise, 0 white and above 0 blue."},
    [MIN_FREQUENCY] = {"min_frequency", PARAM_INTEGER, "3", 1, 512,
                       .description = "The longest waves, in cycles per extent."},
    [MAX_FREQUENCY] = {"max_frequency", PARAM_INTEGER, "256", 1, 512,
                       .description = "The shortest waves, in cycles per extent."},
};

struct band {
    uint64_t seed;
    double exponent;
    int lowest, highest; /* the whole band */
    int cutoff;          /* the highest that this patch holds */
    const struct workspace *workspace;
};

struct patch {
    int side;
    float scale; /* from the transform's output to -1 to 1 */
    float samples[];
};

/* Just under two samples a wave. It is rounded down to four bits so that near spacings share a
 * patch. */
static int cutoff_for(double extent, double spacing, int highest) {
    double limit = extent / (2 * spacing);
    if (limit >= highest)
        return highest;
    int exponent;
    double leading = floor(16 * frexp(limit, &exponent));
    return (int)ldexp(leading, exponent - 4);
}

static struct band band_of(const struct world *world, double spacing) {
    int highest = (int)settings_number(&world->own, MAX_FREQUENCY);
    return (struct band){world->seed, settings_number(&world->own, EXPONENT),
                         (int)settings_number(&world->own, MIN_FREQUENCY), highest,
                         cutoff_for(world->extent, spacing, highest)};
}

/* The spline adds faint echoes of the shortest waves. In very blue noise those would drown the
 * longest, so it gets a finer patch. */
static int side_for(const struct band *band) {
    int side = 64, samples_per_wave = band->exponent > 2 ? 16 : 4;
    while (side < MIN(samples_per_wave * band->cutoff, LARGEST_SIDE))
        side *= 2;
    return side;
}

/* The inverse of what a cubic B-spline leaves of a wave: sinc⁴. */
static double boost(int frequency, int side) {
    double sinc = frequency ? exact_turn(0.5 * frequency / side).y / (PI * frequency / side) : 1;
    return 1 / (sinc * sinc * sinc * sinc);
}

/* Fills one column of the spectrum. A wave's phase depends on the seed and its frequency alone. */
static void column_of_waves(const struct band *band, int kx, int side, const double *boosts,
                            kiss_fft_cpx *column) {
    memset(column, 0, sizeof *column * (size_t)side);
    uint64_t seed = random_branch(band->seed, kx);
    for (int ky = kx == 0 ? 1 : -band->cutoff; ky <= band->cutoff; ky++) {
        int squared = kx * kx + ky * ky;
        if (squared < band->lowest * band->lowest || squared > band->cutoff * band->cutoff)
            continue;
        double amplitude = exact_pow(squared, band->exponent / 2) * boosts[kx] * boosts[abs(ky)];
        struct direction phase = exact_turn(random_fraction(seed, ky));
        kiss_fft_cpx wave = {(float)(amplitude * phase.x), (float)(amplitude * phase.y)};
        column[ky & (side - 1)] = wave;
        if (kx == 0) /* a real result needs the mirror image, which the other columns get free */
            column[side - ky] = (kiss_fft_cpx){wave.r, -wave.i};
    }
}

/* Transforms the columns that hold any waves. The result has cutoff + 1 values in each row. */
static kiss_fft_cpx *transform_columns(const struct band *band, int side, struct scratch *scratch) {
    size_t size = 0;
    kiss_fft_alloc(side, true, NULL, &size);
    kiss_fft_cfg transform = kiss_fft_alloc(side, true, scratch_take(scratch, size), &size);
    int columns = band->cutoff + 1;
    kiss_fft_cpx *halfway = SCRATCH_ARRAY(scratch, kiss_fft_cpx, side * columns);
    kiss_fft_cpx *waves = SCRATCH_ARRAY(scratch, kiss_fft_cpx, 2 * side), *out = waves + side;
    double *boosts = SCRATCH_ARRAY(scratch, double, columns);
    for (int k = 0; k < columns; k++)
        boosts[k] = boost(k, side);
    for (int kx = 0; kx < columns; kx++) {
        column_of_waves(band, kx, side, boosts, waves);
        kiss_fft(transform, waves, out);
        for (int y = 0; y < side; y++)
            halfway[y * columns + kx] = out[y];
    }
    return halfway;
}

static void transform(const struct band *band, struct patch *patch, struct scratch *scratch) {
    int side = patch->side, columns = band->cutoff + 1;
    const kiss_fft_cpx *halfway = transform_columns(band, side, scratch);
    size_t size = 0;
    kiss_fftr_alloc(side, true, NULL, &size);
    kiss_fftr_cfg transform = kiss_fftr_alloc(side, true, scratch_take(scratch, size), &size);
    kiss_fft_cpx *waves = SCRATCH_ZEROS(scratch, kiss_fft_cpx, side / 2 + 1);
    for (int y = -1; y < side + BORDER - 1; y++) {
        float *row = patch->samples + (y + 1) * (side + BORDER) + 1;
        memcpy(waves, halfway + (y & (side - 1)) * columns, sizeof *waves * (size_t)columns);
        kiss_fftri(transform, waves, row);
        row[-1] = row[side - 1];
        memcpy(row + side, row, sizeof *row * (BORDER - 1));
    }
}

static struct grid grid_of(const struct patch *patch, double extent) {
    return (struct grid){SPLINE_SMOOTH, extent / patch->side, .period = extent,
                         .cells = {-1, -1, patch->side + BORDER, patch->side + BORDER},
                         .samples = patch->samples};
}

static float highest_peak(const struct patch *patch, struct scratch *scratch) {
    struct grid grid = grid_of(patch, patch->side);
    struct window all = window_at(0, 0, 1, patch->side, patch->side);
    float *samples = SCRATCH_ARRAY(scratch, float, window_samples(&all));
    SIMD(spline_fill, &grid, &all, scratch, samples);
    struct bounds bounds = SIMD(samples_bounds, samples, window_samples(&all));
    return MAX(-bounds.lowest, bounds.highest);
}

static struct blob *get_patch(const struct band *band);

/* Every patch of a world takes its scale from the one with the whole band. */
static bool find_scale(const struct band *band, struct patch *patch) {
    if (band->cutoff == band->highest) {
        patch->scale = PEAK / highest_peak(patch, band->workspace->scratch);
        return true;
    }
    struct band whole = *band;
    whole.cutoff = band->highest;
    struct blob *memo = get_patch(&whole);
    if (memo)
        patch->scale = ((const struct patch *)memo->bytes)->scale;
    blob_release(memo);
    return memo != NULL;
}

static struct blob *make_patch(const void *context) {
    const struct band *band = context;
    struct scratch *scratch = band->workspace->scratch;
    size_t mark = scratch->used, stride = (size_t)side_for(band) + BORDER;
    struct blob *memo = NULL;
    struct patch *patch = blob_extend(&memo, sizeof *patch + sizeof(float) * stride * stride);
    if (!patch)
        return NULL;
    patch->side = side_for(band);
    transform(band, patch, scratch);
    scratch_rewind(scratch, mark);
    bool scaled = find_scale(band, patch);
    scratch_rewind(scratch, mark);
    if (scaled)
        return memo;
    blob_release(memo);
    return NULL;
}

static struct blob *get_patch(const struct band *band) {
    struct key_draft draft;
    key_begin(&draft, "spectral");
    key_add_integer(&draft, (int64_t)band->seed);
    key_add_number(&draft, band->exponent);
    key_add_integer(&draft, band->lowest);
    key_add_integer(&draft, band->highest);
    key_add_integer(&draft, band->cutoff);
    struct key key = key_finish(&draft);
    return memo_get(band->workspace->memos, &key, MEMO_SLOW, make_patch, band);
}

static bool fill(const struct world *world, const struct field *field,
                 const struct workspace *workspace) {
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_ELEVATION];
    struct band band = band_of(world, window->spacing);
    band.workspace = workspace;
    struct blob *memo = get_patch(&band);
    if (!memo)
        return false;
    const struct patch *patch = (const struct patch *)memo->bytes;
    struct grid grid = grid_of(patch, world->extent);
    SIMD(spline_fill, &grid, window, workspace->scratch, samples);
    SIMD(range_apply, range_of(world), patch->scale, KNEE, samples, window_samples(window));
    blob_release(memo);
    return true;
}

/* Sums the band's power ring by ring, in steps of a quarter octave. */
static double relief(const struct world *world, double fine, double coarse) {
    struct band band = band_of(world, fine);
    double all = 0, between = 0;
    for (int ring = 0; band.lowest * exp2(ring / 4.0) <= band.highest; ring++) {
        double frequency = band.lowest * exp2(ring / 4.0);
        double power = pow(frequency, 2 * band.exponent + 2);
        double left = detail_left(world->extent / frequency, coarse);
        all += power;
        between += frequency <= band.cutoff ? power * left * left : 0;
    }
    return 0.8 * (world->max_elevation - world->min_elevation) * sqrt(between / all);
}

static struct cost cost(const struct world *world, const struct window *window, unsigned layers) {
    (void)layers;
    struct band whole = band_of(world, WINDOW_MIN_SPACING / 1024);
    double side = side_for(&whole);
    return (struct cost){2e-8 * (window->width + 8) * (window->height + 4), 1e-7 * side * side};
}

static bool settle(struct world *world, struct error *error) {
    struct band band = band_of(world, world->extent);
    return band.lowest <= band.highest ||
           error_invalid(error, "min_frequency",
                         "min_frequency (%d) must be at most max_frequency (%d)", band.lowest,
                         band.highest);
}

const struct algorithm spectral_algorithm = {
    .name = "spectral",
    .description =
        "A sum of waves by inverse Fourier transform, from red noise to blue. It repeats "
        "every extent.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    NOISE_DEFAULTS,
    .settle = settle,
    .fill = fill,
    .relief = relief,
    .cost = cost,
};
