#include "terrain/lattice_noise.h"

#include "base/samples.h"
#include "terrain/random.h"

/* Of one octave. */
#define DEVIATION 0.24

/* Samples to a cell, between which an octave fades in. */
#define FADE_FROM 0.9
#define FADE_TO 1.8

static void add_lattice(const struct lattice_noise *noise, struct cells cells, float weight,
                        float *values) {
    for (int64_t y = cells.y; y < cells.y + cells.height; y++, values += cells.width)
        SIMD(random_add_row, random_branch(noise->seed, y), cells.x, cells.width, noise->period - 1,
             weight, values);
}

void lattice_noise_fill(const struct lattice_noise *noise, const struct window *window,
                        struct scratch *scratch, float *samples) {
    size_t mark = scratch->used;
    struct grid grid = {SPLINE_SMOOTH, noise->cell, .centred = true};
    grid.cells = spline_support(&grid, window);
    float *values = SCRATCH_ZEROS(scratch, float, cells_count(grid.cells));
    add_lattice(noise, grid.cells, 1, values);
    grid.samples = values;
    SIMD(spline_fill, &grid, window, scratch, samples);
    scratch_rewind(scratch, mark);
}

/* Octave n has 2^n cells in the extent. */
struct octave_run {
    const struct patches *patches;
    int first;
    float weights[64];
};

/* Each octave is added to its own lattice, over the coarser ones.
 * NOLINTNEXTLINE(misc-no-recursion): once for each octave */
static void fill_down_to(const struct octave_run *run, int octave, const struct window *window,
                         struct scratch *scratch, float *samples) {
    if (octave < run->first) {
        SIMD(samples_set, samples, window_samples(window), 0);
        return;
    }
    size_t mark = scratch->used;
    struct lattice_noise noise = {random_branch(run->patches->seed, octave),
                                  ldexp(run->patches->extent, -octave), (int64_t)1 << octave};
    struct grid grid = {SPLINE_SMOOTH, noise.cell, .centred = true};
    grid.cells = spline_support(&grid, window);
    struct window lattice = cells_window(grid.cells, noise.cell, true);
    float *values = SCRATCH_ARRAY(scratch, float, cells_count(grid.cells));
    fill_down_to(run, octave - 1, &lattice, scratch, values);
    add_lattice(&noise, grid.cells, run->weights[octave], values);
    grid.samples = values;
    SIMD(spline_fill, &grid, window, scratch, samples);
    scratch_rewind(scratch, mark);
}

float patches_fill(const struct patches *patches, const struct window *window,
                   struct scratch *scratch, float *samples) {
    struct octave_run run = {patches, MAX(ilogb(patches->extent / patches->largest), 0)};
    int last = MAX(ilogb(patches->extent / patches->smallest), run.first), shown = run.first - 1;
    double variance = 0, hidden = 0, strength = 1;
    for (int octave = run.first; octave <= last; octave++) {
        double samples_across = ldexp(patches->extent, -octave) / window->spacing;
        double weight = CLAMP((samples_across - FADE_FROM) / (FADE_TO - FADE_FROM), 0.0, 1.0);
        run.weights[octave] = (float)(strength * weight);
        shown = weight > 0 ? octave : shown;
        variance += strength * strength;
        hidden += strength * strength * (1 - weight * weight);
        strength *= patches->gain;
    }
    for (int octave = run.first; octave <= last; octave++)
        run.weights[octave] /= (float)(DEVIATION * sqrt(variance));
    fill_down_to(&run, shown, window, scratch, samples);
    return (float)sqrt(hidden / variance);
}
