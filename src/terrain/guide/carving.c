#include "terrain/guide/carving.h"

#include "terrain/eroded/cones.h"
#include "terrain/eroded/pyramid.h"
#include "terrain/eroded/sheet.h"
#include "terrain/guide/brush.h"

enum { BLOCK = 256 }; /* cells a side, which bounds the scratch */

static const struct {
    double incision;     /* of the coarser root, at least */
    float cone;          /* the share of a volcano's ground that is taken, away from its crater */
    float least, most;   /* that a summit is scaled by */
    int blend;           /* cells over which that meets its neighbours' */
    float coastal;       /* cells from the coast within which it can move */
    float coves, inlets; /* cells that it moves at random, and with the valleys */
    float shelving;      /* how hollow every coast is */
    float core;          /* the share of the way into a shape from which its summit counts */
    float ashore;        /* the share of its own height that land keeps where that root has sea */
} carving = {
    .incision = 0.35,
    .cone = 0.5F,
    .least = 0.3F,
    .most = 2.5F,
    .blend = 3,
    .coastal = 14,
    .coves = 1.2F,
    .inlets = 2.2F,
    .shelving = 0.8F,
    .core = 0.4F,
    .ashore = 0.25F,
};

static struct landform coarser(const struct landform *fine) {
    struct landform coarse = *fine;
    int times = 1 << fine->easel.carving_levels;
    struct cells sheet = fine->easel.sheet;
    coarse.root_side /= times;
    coarse.origin /= times;
    coarse.erosion.root_cell *= times;
    coarse.erosion.lakes = coarse.root_lakes = coarse.least_fall = 0;
    coarse.incision = MAX(carving.incision, fine->incision);
    coarse.river_fall = INFINITY;
    coarse.easel.sheet = (struct cells){0, 0, sheet.width / times, sheet.height / times};
    coarse.easel.shore_slope *= times;
    coarse.easel.carving_levels = 0;
    coarse.easel.is_draft = true;
    return coarse;
}

/* A cone's crater is too small for the coarser root. */
static float weight_at(const struct canvas *canvas, int32_t cell) {
    const struct erosion *erosion = &canvas->landform->erosion;
    bool is_cone = level_landscape(canvas->level, cell) == LANDSCAPE_VOLCANOES &&
                   erosion->root_cell < CONES_LOST * erosion->scale;
    return canvas->fresh[cell] * canvas_freedom(canvas, cell) * (is_cone ? carving.cone : 1);
}

static void take_block(const struct canvas *canvas, const struct level *from, struct cells block,
                       const float *craters) {
    const struct level *level = canvas->level;
    for (int64_t y = block.y; y < block.y + block.height; y++) {
        for (int64_t x = block.x; x < block.x + block.width; x++) {
            int32_t cell = (int32_t)cells_index(level->cells, x, y);
            ptrdiff_t there = cells_index(from->cells, x, y);
            float weight = weight_at(canvas, cell),
                  height = from->arrays[HEIGHT][there] + *craters++;
            height = MAX(height, carving.ashore * level->arrays[HEIGHT][cell]);
            level->arrays[HEIGHT][cell] = mix(level->arrays[HEIGHT][cell], height, weight);
            if (weight < carving.cone)
                continue;
            level->arrays[STEEPNESS][cell] = from->arrays[STEEPNESS][there];
            if (canvas->marks->kinds[cell] < 0)
                level_kinds(level)[cell] = (int32_t)level_landscape(from, there);
        }
    }
}

static struct cells fresh_cells(const struct canvas *canvas) {
    struct cells cells = canvas->level->cells;
    int west = cells.width, east = 0, north = cells.height, south = 0;
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        if (canvas->fresh[cell] == 0 || !canvas_is_land(canvas, cell))
            continue;
        int x = cell % cells.width, y = cell / cells.width;
        west = MIN(west, x), east = MAX(east, x + 1);
        north = MIN(north, y), south = MAX(south, y + 1);
    }
    return (struct cells){cells.x + west, cells.y + north, MAX(east - west, 0),
                          MAX(south - north, 0)};
}

/* The sea comes up the valleys, and the ridges run out into it. */
static void indent_coast(const struct canvas *canvas) {
    const float *hollows = canvas_hollows(canvas);
    float *shore = canvas->level->arrays[SHORE], slope = (float)canvas->landform->easel.shore_slope;
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        float near = 1 - fabsf(shore[cell]) / (carving.coastal * slope);
        if (near > 0 && canvas->fresh[cell] > 0 && canvas->holds[cell] == HOLD_NONE)
            shore[cell] += near * canvas->play[cell] * canvas->fresh[cell] *
                           canvas_freedom(canvas, cell) * slope *
                           (carving.coves * canvas->noises[2][cell] -
                            carving.inlets * (hollows[cell] - carving.shelving));
    }
}

bool carving_take(const struct canvas *canvas, const struct workspace *workspace) {
    struct landform coarse = coarser(canvas->landform);
    struct cells fresh = fresh_cells(canvas);
    int depth = canvas->landform->easel.carving_levels;
    size_t mark = canvas->scratch->used;
    for (int64_t y = fresh.y; y < fresh.y + fresh.height; y += BLOCK) {
        for (int64_t x = fresh.x; x < fresh.x + fresh.width; x += BLOCK) {
            struct cells block = cells_shared(fresh, (struct cells){x, y, BLOCK, BLOCK});
            struct pyramid pyramid = {&coarse, workspace, .is_large = true};
            struct level level;
            if (!pyramid_level(&pyramid, depth, block, DETAIL_GROUND, &level))
                return false;
            float *craters = SCRATCH_ZEROS(canvas->scratch, float, cells_count(block));
            cones_add(&coarse.erosion, depth, &level, kinds_within(&level, block).bits, CONE_CRATER,
                      block, craters);
            take_block(canvas, &level, block, craters);
            scratch_rewind(canvas->scratch, mark);
        }
    }
    indent_coast(canvas);
    scratch_rewind(canvas->scratch, mark);
    return true;
}

/* Finer levels take the point off a peak that is one cell wide. */
static float rounded_off(const struct level *level, int32_t cell) {
    float sum = 6 * level->arrays[HEIGHT][cell];
    for (int way = 0; way < WAY_NONE; way += 2)
        sum += level->arrays[HEIGHT][level_around(level, cell, way)];
    return sum / 10;
}

static void scale_summits(const struct canvas *canvas) {
    const struct landform *landform = canvas->landform;
    size_t shapes = guide_count(landform->easel.guide);
    float *height = canvas->level->arrays[HEIGHT], scales[GUIDE_SHAPES_MAX] = {0};
    float *factors = SCRATCH_ARRAY(canvas->scratch, float, canvas->count);
    for (int32_t cell = 0; cell < canvas->count; cell++)
        if (canvas->owners[cell] != NOBODY && canvas->lakes[cell] == NOBODY &&
            canvas->inside[cell] > carving.core)
            scales[canvas->owners[cell]] =
                MAX(scales[canvas->owners[cell]], rounded_off(canvas->level, cell));
    for (size_t i = 0; i < shapes; i++) {
        struct shape shape = shape_at(landform, i);
        bool has_summit = shape.kind < LANDSCAPE_COUNT && shape.height > 0 && scales[i] > 0;
        scales[i] = has_summit ? CLAMP(brush_root_summit(landform, &shape) / scales[i],
                                       carving.least, carving.most)
                               : 1;
    }
    for (int32_t cell = 0; cell < canvas->count; cell++)
        factors[cell] = canvas->owners[cell] == NOBODY ? 1 : scales[canvas->owners[cell]];
    level_blur(canvas->level->cells, carving.blend, canvas->scratch, factors);
    for (int32_t cell = 0; cell < canvas->count; cell++)
        height[cell] *= factors[cell];
}

/* Blending undoes some of the scaling, so it is done again. */
void carving_fit_summits(const struct canvas *canvas) {
    for (int pass = 0; pass < 3; pass++) {
        size_t mark = canvas->scratch->used;
        scale_summits(canvas);
        scratch_rewind(canvas->scratch, mark);
    }
}
