#include "terrain/eroded/refine.h"

#include <assert.h>

int halos_worst(const struct halos *halos, unsigned arrays) {
    int worst = 0;
    for (; arrays; arrays &= arrays - 1)
        worst = MAX(worst, halos->rings[__builtin_ctz(arrays)]);
    return worst;
}

static void add_step(struct halos *halos, const struct step *step) {
    assert((step->reads & ~halos->written) == 0);
    int rings = halos_worst(halos, step->reads) + step->halo;
    for (unsigned arrays = step->writes; arrays; arrays &= arrays - 1) {
        int *held = &halos->rings[__builtin_ctz(arrays)];
        *held = MAX(*held, rings);
    }
    halos->written |= step->writes;
}

static unsigned conditions_of(const struct erosion *erosion, int depth, enum detail detail) {
    return detail | (erosion_is_fine(erosion, depth) ? FINE : COARSE) |
           (erosion->has_ceilings ? CAPPED : 0) |
           (erosion->has_means && depth == 1 ? MEASURED : 0) |
           (depth <= erosion->fine.levels ? KNOWN : 0);
}

/* Nobody knows yet whether there is land, so the steps for both cases count. */
static int halo_under(unsigned conditions) {
    struct halos halos = {0};
    const struct step_row *row;
    for (size_t i = 0; (row = SIMD(step_row_at, i)); i++)
        if (!(row->conditions & ~(conditions | ANY_LAND | ALL_SEA)))
            add_step(&halos, row->step);
    return halos_worst(&halos, halos.written);
}

struct cells refine_extent(const struct erosion *erosion, int depth, struct cells wanted,
                           enum detail detail) {
    /* Estimates ask for these thousands of times. Any thread would write the same. */
    static _Atomic int known[CONDITION_SETS];
    unsigned conditions = conditions_of(erosion, depth, detail);
    if (known[conditions] == 0)
        known[conditions] = halo_under(conditions);
    return cells_below(cells_above(cells_grown(wanted, known[conditions])));
}

struct refiner refiner_start(const struct erosion *erosion, int depth, const struct level *parent,
                             enum detail detail, struct cells extent, struct scratch *scratch) {
    assert(depth > 0 && level_holds(parent, step_parent_cells(extent)));
    assert(((extent.x | extent.y | extent.width | extent.height) & 1) == 0); /* whole parents */
    struct refinement work = {
        .erosion = erosion,
        .depth = depth,
        .character = erosion_character(erosion, depth),
        .parent = parent,
        .level = level_in_scratch(extent, scratch),
        .scratch = scratch,
        .conditions = conditions_of(erosion, depth, detail),
        .sheet = sheet_of(extent),
    };
    work.spare = SCRATCH_ARRAY(scratch, float, work.sheet.count); /* the heights may end in it */
    size_t kept = scratch->used;
    work.dice = SCRATCH_ARRAY(scratch, uint32_t, work.sheet.count);
    work.floor = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    work.levees = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    work.lake_level = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    work.rise = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    work.soil = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    work.slope = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    work.cut = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    work.aims = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    work.buried = SCRATCH_ARRAY(scratch, float, work.sheet.count);
    return (struct refiner){work, .kept = kept};
}

static void run_step(struct refiner *refiner, const struct step *step) {
    struct refinement *work = &refiner->work;
    size_t mark = work->scratch->used;
    int before = halos_worst(&refiner->halos, step->reads);
    work->sheet.spoilt = before;
    step->run(work);
    assert(work->sheet.spoilt - before <= step->halo);
    add_step(&refiner->halos, step);
    scratch_rewind(work->scratch, mark);
}

const struct step_row *refiner_advance(struct refiner *refiner) {
    const struct step_row *row;
    do
        row = SIMD(step_row_at, refiner->next_row++);
    while (row && (row->conditions & ~refiner->work.conditions));
    if (row)
        run_step(refiner, row->step);
    return row;
}

const float *refiner_array(const struct refiner *refiner, int array) {
    assert(refiner->halos.written & BIT(array));
    switch (array) {
    case FLOOR:
        return refiner->work.floor;
    case LEVEES:
        return refiner->work.levees;
    case LAKE_LEVEL:
        return refiner->work.lake_level;
    case RISE:
        return refiner->work.rise;
    case SOIL:
        return refiner->work.soil;
    case SLOPE:
        return refiner->work.slope;
    case CUT:
        return refiner->work.cut;
    case AIMS:
        return refiner->work.aims;
    case BURIED:
        return refiner->work.buried;
    default:
        return refiner->work.level.arrays[array];
    }
}

struct level refine_level(const struct erosion *erosion, int depth, const struct level *parent,
                          enum detail detail, struct cells extent, struct scratch *scratch) {
    struct refiner refiner = refiner_start(erosion, depth, parent, detail, extent, scratch);
    while (refiner_advance(&refiner))
        continue;
    scratch_rewind(scratch, refiner.kept);
    return refiner.work.level;
}
