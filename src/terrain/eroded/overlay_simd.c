#include "terrain/eroded/overlay.h"

#include "terrain/eroded/cones.h"
#include "terrain/eroded/sheet.h"
#include "terrain/eroded/wave.h"
#include "terrain/lattice_noise.h"
#include "terrain/random.h"
#include "terrain/range.h"

/* Small dunes ride on large ones. Lengths are the landscapes' metres. */
static const struct train {
    double length, height;
    double veer; /* turns from the wind */
    float lee;   /* the share of its length that is the slip face */
    float floor; /* and that is bare, between it and the next */
} trains[] = {
    {2900, 110, 0, 0.2F, 0.33F},   {2100, 25, 0.09, 0.3F, 0.3F},  {430, 6, 0.06, 0.2F, 0.05F},
    {310, 5, -0.07, 0.25F, 0.05F}, {55, 2.2, -0.04, 0.18F, 0.1F}, {41, 1.2, 0.08, 0.2F, 0.1F},
};

/* Crests bend, fork and fade by noises with cells of so many of their lengths. */
static const struct sway {
    double lengths;
    float bend, fade; /* lengths, and the share of the height */
} sways[] = {
    {6, 1.8F, 1.0F},
    {1.5, 0.7F, 1.0F},
    {0.4, 0.2F, 0.35F},
};

struct field_of_dunes {
    const struct erosion *erosion;
    int depth;
    struct cells cells;
    struct scratch *scratch;
};

/* Smooth noise on the cells of the first level that has none larger than `size`. */
static const float *noise_of(const struct field_of_dunes *field, double size, int branch) {
    const struct erosion *erosion = field->erosion;
    int depth = erosion_depth(erosion, size);
    while (erosion_cell(erosion, depth - 1) <= size) /* a root can be finer than that */
        depth--;
    struct window window = cells_window(field->cells, ldexp(1, depth - field->depth), true);
    float *samples = SCRATCH_ARRAY(field->scratch, float, cells_count(field->cells));
    struct lattice_noise noise = {random_branch(erosion->seed, -300 - branch), 1,
                                  erosion_period(erosion, depth)};
    lattice_noise_fill(&noise, &window, field->scratch, samples);
    return samples;
}

/* A whole number of crests fits in a period, and 64 bits of a turn wrap exactly. */
static uint64_t turns_in_a_cell(const struct field_of_dunes *field, double per_metre) {
    double in_root = floor(per_metre * field->erosion->root_cell * 256 + 0.5);
    return (uint64_t)(int64_t)in_root << (56 - field->depth);
}

static float turns_of(int64_t cell, uint64_t step) {
    return (float)(((uint64_t)cell * step + (uint64_t)((int64_t)step / 2)) >> 40) * 0x1p-24F;
}

static float *phases_of(const struct field_of_dunes *field, const struct train *train) {
    struct direction wind = direction_turned(field->erosion->wind, exact_turn(train->veer));
    double length = train->length * field->erosion->scale;
    uint64_t east = turns_in_a_cell(field, wind.x / length);
    uint64_t south = turns_in_a_cell(field, wind.y / length);
    struct cells cells = field->cells;
    float *phases = SCRATCH_ARRAY(field->scratch, float, cells_count(cells));
    float *columns = SCRATCH_ARRAY(field->scratch, float, cells.width);
    for (int i = 0; i < cells.width; i++)
        columns[i] = turns_of(cells.x + i, east);
    for (int j = 0; j < cells.height; j++)
        for (int i = 0; i < cells.width; i++)
            phases[j * cells.width + i] = columns[i] + turns_of(cells.y + j, south);
    return phases;
}

/* A rounded back and a straight slip face. Its mean is 0, so that it can fade with distance. */
SIMD_INLINE float dune_at(struct train train, float phase) {
    float back = 1 - train.lee - train.floor, along = fraction_of(phase);
    float up = CLAMP((along - train.floor) / back, 0.0F, 1.0F);
    return MIN(up * (0.5F + up * (1.9F - 1.4F * up)), (1 - along) / train.lee) -
           (8 / 15.0F * back + train.lee / 2);
}

static void add_train(const struct field_of_dunes *field, const struct train *train, float height,
                      float *restrict heights) {
    size_t count = cells_count(field->cells), mark = field->scratch->used;
    float *restrict phases = phases_of(field, train);
    float *restrict sizes = SCRATCH_ARRAY(field->scratch, float, count);
    for (size_t i = 0; i < count; i++)
        sizes[i] = height;
    for (size_t n = 0; n < COUNT(sways); n++) {
        double size = sways[n].lengths * train->length * field->erosion->scale;
        int branch = 2 * (int)((size_t)(train - trains) * COUNT(sways) + n);
        if (size < erosion_cell(field->erosion, field->depth))
            continue;
        const float *restrict bends = noise_of(field, size, branch), *restrict fades = noise_of(
                                                                         field, size, branch + 1);
        for (size_t i = 0; i < count; i++) {
            phases[i] += sways[n].bend * bends[i];
            sizes[i] *= MAX(1 + sways[n].fade * fades[i], 0.0F);
        }
    }
    for (size_t i = 0; i < count; i++)
        heights[i] += sizes[i] * dune_at(*train, phases[i]);
    scratch_rewind(field->scratch, mark);
}

static void add_dunes(const struct field_of_dunes *field, const struct level *level,
                      float *heights) {
    const struct erosion *erosion = field->erosion;
    struct cells cells = field->cells;
    for (const struct train *train = trains; train < trains + COUNT(trains); train++) {
        double shown =
            detail_weight(train->length * erosion->scale / erosion_cell(erosion, field->depth) / 2);
        if (shown > 0)
            add_train(field, train,
                      (float)(shown * train->height * erosion->scale * erosion->unit_slope),
                      heights);
    }
    for (int j = 0; j < cells.height; j++) {
        const float *restrict sand =
            level->arrays[SAND] + cells_index(level->cells, cells.x, cells.y + j);
        for (int i = 0; i < cells.width; i++) {
            float share = MAX(sand[i] - DUNES_START, 0.0F) / (1 - DUNES_START);
            heights[j * cells.width + i] *= share * share;
        }
    }
}

float *SIMD_DEFINE(overlay_of)(const struct erosion *erosion, int depth, const struct level *level,
                               struct cells cells, struct scratch *scratch) {
    int32_t cones = kinds_within(level, cells).bits & ~KIND_LANDSCAPE;
    bool has_sand = level_has_sand(level, cells);
    if (!cones && !has_sand)
        return NULL;
    float *heights = SCRATCH_ZEROS(scratch, float, cells_count(cells));
    if (has_sand)
        add_dunes(&(struct field_of_dunes){erosion, depth, cells, scratch}, level, heights);
    cones_add(erosion, depth, level, cones, CONE_CRATER, cells, heights);
    return heights;
}
