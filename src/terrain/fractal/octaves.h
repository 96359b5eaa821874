/* The octaves of fractal gradient noise that one spacing shows: what the kernels sum.
 *
 * Plain values, made afresh for each window.
 */
#pragma once

#include "terrain/range.h"

enum { OCTAVES_MAX = 72, WARP_OCTAVES = 3 };

enum basis { BASIS_PERLIN, BASIS_SIMPLEX };
enum shape { SHAPE_FBM, SHAPE_RIDGED, SHAPE_BILLOW };

/* What decides the noise, apart from the spacing. */
struct recipe {
    enum basis basis;
    enum shape shape;
    uint64_t seed;
    double wavelength, gain, lacunarity, warp;
    int octaves; /* 0 for as many as the spacing shows */
    struct range range;
};

/* One layer of noise. Its lattice coordinates are u = ux·x + uy·y + u0, and likewise v. Perlin's
 * lattice is not turned (uy = vx = 0), which is what makes it separable. */
struct octave {
    double ux, uy, u0;
    double vx, vy, v0;
    uint32_t seed;
    float amplitude;
};

struct octaves {
    enum basis basis;
    struct range range;
    /* Noise is bias + sign·Σ amplitude·n, with |n| for n when folded. */
    bool folded;
    float bias, sign;
    int count;
    int fine_count;                    /* the first so many are too small to gain from the grid */
    struct octave layers[OCTAVES_MAX]; /* finest first, so that small terms are not rounded away */

    bool warped;
    struct octave warp_x[WARP_OCTAVES], warp_y[WARP_OCTAVES]; /* amplitudes in metres */
};

void octaves_plan(const struct recipe *recipe, double spacing, struct octaves *octaves);

/* As `relief` in struct algorithm. */
double octaves_relief(const struct recipe *recipe, double fine, double coarse);

/* Turns the sum of the octaves into an elevation. */
SIMD_INLINE float octaves_elevation(const struct octaves *octaves, float sum) {
    return range_elevation(octaves->range, octaves->bias + octaves->sign * sum);
}

/* The kernels write elevations: one for each basis on a plain grid, and one for any warp. */
typedef void perlin_grid_kernel(const struct octaves *octaves, const struct window *window,
                                struct scratch *scratch, float *samples);
typedef perlin_grid_kernel simplex_grid_kernel, warped_grid_kernel;
SIMD_DECLARE(perlin_grid);
SIMD_DECLARE(simplex_grid);
SIMD_DECLARE(warped_grid);

/* Fills a window by the fastest kernel that applies. */
void octaves_fill(const struct recipe *recipe, const struct window *window, struct scratch *scratch,
                  float *samples);

/* Estimated seconds for octaves_fill(). */
double octaves_cost(const struct recipe *recipe, const struct window *window);
