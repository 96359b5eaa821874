#include "terrain/guide/canvas.h"

#include "terrain/lattice_noise.h"
#include "terrain/ramp.h"
#include "terrain/random.h"

static const struct {
    float kept;               /* the share of the shorter octaves in each noise */
    float lattice;            /* times which a spline through even luck has a deviation of 1 */
    float steepest;           /* of `steep` */
    struct ramp inland, free; /* in SHORE, and in cells from the rim */
    int valley;               /* cells from its floor to the ridge beside it */
} priming = {
    .kept = 0.62F,
    .lattice = 3.6F,
    .steepest = 0.25F,
    .inland = {0, 0.45F},
    .free = {1, CANVAS_EDGE},
    .valley = 4,
};

/* Its lattice is 2^(octave + 1) cells apart, and repeats with the square. */
static float *octave_of(const struct canvas *canvas, int octave) {
    const struct landform *landform = canvas->landform;
    struct window window = cells_window(canvas->level->cells, 1, true);
    float *samples = SCRATCH_ARRAY(canvas->scratch, float, canvas->count);
    int64_t period = MAX(landform->root_side / (2 << octave), 1);
    /* A coarser root has the same octave for the same length. */
    struct lattice_noise noise = {random_branch(landform->erosion.seed, -400 - period), 2 << octave,
                                  period};
    lattice_noise_fill(&noise, &window, canvas->scratch, samples);
    return samples;
}

static void make_noises(struct canvas *canvas) {
    float added = priming.lattice * sqrtf(1 - priming.kept * priming.kept);
    for (int octave = 0; octave < NOISE_SIZES; octave++) {
        float *noise = octave_of(canvas, octave);
        for (int32_t i = 0; i < canvas->count; i++)
            noise[i] =
                added * noise[i] + (octave ? priming.kept * canvas->noises[octave - 1][i] : 0);
        canvas->noises[octave] = noise;
    }
}

struct canvas canvas_open(const struct landform *landform, const struct level *level,
                          struct marks *marks, struct scratch *scratch) {
    size_t count = cells_count(level->cells);
    struct canvas canvas = {
        landform,
        level,
        marks,
        scratch,
        (int32_t)count,
        MIN((float)(landform->erosion.root_cell * landform->erosion.unit_slope), priming.steepest),
        .lowland = SCRATCH_ARRAY(scratch, float, count),
        .fresh = SCRATCH_ARRAY(scratch, float, count),
        .inside = SCRATCH_ARRAY(scratch, float, count),
        .owners = SCRATCH_ARRAY(scratch, int16_t, count),
        .lakes = SCRATCH_ARRAY(scratch, int16_t, count),
        .holds = memset(scratch_take(scratch, count), HOLD_NONE, count),
        .play = SCRATCH_ARRAY(scratch, float, count),
        .is_drawn_sea = SCRATCH_ZEROS(scratch, bool, count),
    };
    for (size_t i = 0; i < count; i++) {
        float plain =
            (float)landform->easel.lowland * smooth_step(priming.inland, level->arrays[SHORE][i]);
        canvas.lowland[i] = MIN(level->arrays[HEIGHT][i], plain);
        canvas.play[i] = 1;
        canvas.inside[i] = 0;
        canvas.fresh[i] = landform->easel.carves_all;
        canvas.owners[i] = canvas.lakes[i] = NOBODY;
    }
    make_noises(&canvas);
    return canvas;
}

const float *canvas_noise(const struct canvas *canvas, double cells) {
    int octave = 0;
    while (octave + 1 < NOISE_SIZES && (3 << octave) < cells)
        octave++;
    return canvas->noises[octave];
}

const float *canvas_hollows(const struct canvas *canvas) {
    size_t bytes = sizeof(float) * (size_t)canvas->count;
    const float *height = canvas->level->arrays[HEIGHT];
    float *hollows = memcpy(scratch_take(canvas->scratch, bytes), height, bytes);
    float *usual = scratch_take(canvas->scratch, bytes);
    level_blur(canvas->level->cells, priming.valley, canvas->scratch, hollows);
    for (int32_t cell = 0; cell < canvas->count; cell++)
        usual[cell] = fabsf(hollows[cell] -= height[cell]);
    level_blur(canvas->level->cells, 2 * priming.valley, canvas->scratch, usual);
    for (int32_t cell = 0; cell < canvas->count; cell++)
        hollows[cell] = CLAMP(hollows[cell] / (MAX(usual[cell], 0.0F) + 1e-6F), -2.0F, 2.0F);
    return hollows;
}

float canvas_freedom(const struct canvas *canvas, int32_t cell) {
    struct cells cells = canvas->level->cells;
    int x = cell % cells.width, y = cell / cells.width;
    int across = canvas->landform->erosion.period ? cells.width : MIN(x, cells.width - 1 - x);
    return smooth_step(priming.free, (float)MIN(across, MIN(y, cells.height - 1 - y)));
}
