#include "render/daylight.h"

#include "base/samples.h"
#include "base/spline.h"

static const struct {
    int first_step;       /* in a coarser field, since a finer has had the nearer ground */
    float sharp, blurred; /* half a shadow's edge, in the rays' rise over a step: near and far */
    float hollows;        /* the sky that is lost for each unit of slope up to the ground around */
    float darkest;
} shading = {.first_step = 3, .sharp = 0.45F, .blurred = 0.7F, .hollows = 1.1F, .darkest = 0.15F};

enum { BORDER = DAYLIGHT_STEPS + 1 };

/* The top of the land and the sea, over some samples of a field that may run past its edges. */
struct surface {
    struct cells cells;
    float *heights;
};

static struct surface surface_of(const struct field *field, struct cells cells,
                                 struct scratch *scratch) {
    struct surface surface = {cells, SCRATCH_ARRAY(scratch, float, cells_count(cells))};
    int width = field->window.width;
    int first = (int)CLAMP(-cells.x, 0, cells.width),
        end = (int)CLAMP(width - cells.x, first, cells.width);
    for (int j = 0; j < cells.height; j++) {
        ptrdiff_t start = CLAMP(cells.y + j, 0, field->window.height - 1) * width;
        const float *restrict row = field->samples[LAYER_ELEVATION] + start;
        float *restrict out = surface.heights + (ptrdiff_t)j * cells.width;
        for (int i = 0; i < first; i++)
            out[i] = MAX(row[0], 0.0F);
        for (int i = first; i < end; i++)
            out[i] = MAX(row[cells.x + i], 0.0F);
        for (int i = end; i < cells.width; i++)
            out[i] = MAX(row[width - 1], 0.0F);
    }
    return surface;
}

/* The height up to which each of some cells is in shadow. */
static void cast_shadows(const struct surface *surface, struct cells cells, struct sunward sun,
                         int first_step, double spacing, float *shadows) {
    struct tap {
        ptrdiff_t offset;
        float share, drop;
    } taps[DAYLIGHT_STEPS + 1];
    ptrdiff_t stride = surface->cells.width, across = fabs(sun.east) == 1 ? stride : 1;
    for (int step = first_step; step <= DAYLIGHT_STEPS; step++) {
        double east = step * sun.east, south = step * sun.south;
        taps[step] = (struct tap){(ptrdiff_t)floor(south) * stride + (ptrdiff_t)floor(east),
                                  (float)(east - floor(east) + south - floor(south)),
                                  (float)(step * spacing * sun.rise)};
    }
    SIMD_DEFINE(samples_set)(shadows, cells_count(cells), -INFINITY);
    for (int j = 0; j < cells.height; j++) {
        float *restrict row = shadows + (ptrdiff_t)j * cells.width;
        for (int step = first_step; step <= DAYLIGHT_STEPS; step++) {
            struct tap tap = taps[step];
            const float *restrict from =
                surface->heights + cells_index(surface->cells, cells.x, cells.y + j) + tap.offset;
            for (int i = 0; i < cells.width; i++)
                row[i] = MAX(row[i], from[i] + tap.share * (from[i + across] - from[i]) - tap.drop);
        }
    }
}

struct lighting {
    struct scratch *scratch;
    const struct field *ground;
    struct sunward sunward;
    float exaggeration;
    float *own, *sun, *sky, *spare; /* for each sample of the ground */
};

static void lower_sun(const struct lighting *lighting, double edge) {
    const float *restrict own = lighting->own, *restrict shadows = lighting->spare;
    float *restrict sun = lighting->sun, per_metre = (float)(0.5 / edge);
    for (size_t i = 0, count = window_samples(&lighting->ground->window); i < count; i++) {
        float lit = CLAMP(0.8F + (own[i] - shadows[i]) * per_metre, 0.0F, 1.0F);
        sun[i] = MIN(sun[i], lit * lit * (3 - 2 * lit));
    }
}

static void lower_sky(const struct lighting *lighting, double spacing) {
    const float *restrict own = lighting->own, *restrict around = lighting->spare;
    float *restrict sky = lighting->sky,
                    per_metre = shading.hollows * lighting->exaggeration / (float)spacing;
    for (size_t i = 0, count = window_samples(&lighting->ground->window); i < count; i++)
        sky[i] -= CLAMP((around[i] - own[i]) * per_metre, -0.06F, 0.4F);
}

/* The fine window is placed by the coarse field's own samples, which keeps the arithmetic exact. */
static void add_coarser(const struct lighting *lighting, const struct field *coarse) {
    const struct window *fine = &lighting->ground->window;
    struct scratch *scratch = lighting->scratch;
    size_t mark = scratch->used;
    int64_t ratio = llround(coarse->window.spacing / fine->spacing);
    struct window place = {fine->x_ticks - coarse->window.x_ticks * ratio,
                           fine->y_ticks - coarse->window.y_ticks * ratio, 1 / (double)ratio,
                           fine->width, fine->height};
    struct grid grid = {SPLINE_SMOOTH, 1};
    grid.cells = spline_support(&grid, &place);
    struct surface surface = surface_of(coarse, cells_grown(grid.cells, BORDER), scratch);
    float *shadows = SCRATCH_ARRAY(scratch, float, cells_count(grid.cells));
    cast_shadows(&surface, grid.cells, lighting->sunward, shading.first_step,
                 coarse->window.spacing, shadows);
    grid.samples = shadows;
    SIMD_DEFINE(spline_fill)(&grid, &place, scratch, lighting->spare);
    lower_sun(lighting, shading.blurred * coarse->window.spacing * lighting->sunward.rise);
    grid.cells = surface.cells;
    grid.samples = surface.heights;
    SIMD_DEFINE(spline_fill)(&grid, &place, scratch, lighting->spare);
    lower_sky(lighting, coarse->window.spacing);
    scratch_rewind(scratch, mark);
}

/* What stands on the ground shades it and itself, but is too small to count from farther off. */
static void add_own(const struct lighting *lighting) {
    const struct field *ground = lighting->ground;
    struct cells cells = {0, 0, ground->window.width, ground->window.height};
    struct surface surface = surface_of(ground, cells_grown(cells, BORDER), lighting->scratch);
    ptrdiff_t stride = surface.cells.width;
    for (int j = 0; j < cells.height; j++) {
        float *restrict row = surface.heights + cells_index(surface.cells, 0, j);
        const float *restrict standing =
            ground->samples[LAYER_STANDING] + (ptrdiff_t)j * cells.width;
        float *restrict own = lighting->own + (ptrdiff_t)j * cells.width;
        for (int i = 0; i < cells.width; i++)
            own[i] = row[i] += standing[i];
    }
    cast_shadows(&surface, cells, lighting->sunward, 1, ground->window.spacing, lighting->spare);
    lower_sun(lighting, shading.sharp * ground->window.spacing * lighting->sunward.rise);
    for (int j = 0; j < cells.height; j++) {
        const float *restrict at = surface.heights + cells_index(surface.cells, 0, j);
        float *restrict around = lighting->spare + (ptrdiff_t)j * cells.width;
        for (int i = 0; i < cells.width; i++)
            around[i] = 0.25F * ((at[i - 1] + at[i + 1]) + (at[i - stride] + at[i + stride]));
    }
    lower_sky(lighting, 1.5 * ground->window.spacing);
}

void SIMD_DEFINE(daylight_fill)(const struct daylight *daylight, uint32_t *restrict texels) {
    struct scratch *scratch = daylight->scene->scratch;
    size_t count = window_samples(&daylight->ground->window), mark = scratch->used;
    float *arrays = SCRATCH_ARRAY(scratch, float, 4 * count);
    struct lighting lighting = {scratch,
                                daylight->ground,
                                daylight_sunward(daylight->scene),
                                (float)daylight->scene->exaggeration,
                                arrays,
                                arrays + count,
                                arrays + 2 * count,
                                arrays + 3 * count};
    SIMD_DEFINE(samples_set)(lighting.sun, 2 * count, 1);
    add_own(&lighting);
    for (int i = 0; i < daylight->coarser_count; i++)
        add_coarser(&lighting, daylight->coarser[i]);
    for (size_t i = 0; i < count; i++) {
        float sky = CLAMP(lighting.sky[i], shading.darkest, 1.0F);
        texels[i] =
            (uint32_t)((int32_t)(255 * lighting.sun[i] + 0.5F) | (int32_t)(255 * sky + 0.5F) << 8);
    }
    scratch_rewind(scratch, mark);
}
