#include "terrain/guide/guide.h"

#include "terrain/guide/banks.h"
#include "terrain/guide/brushes.h"
#include "terrain/guide/carving.h"
#include "terrain/guide/courses.h"
#include "terrain/guide/levels.h"
#include "terrain/guide/sounds.h"

/* The least HEIGHT of land. */
#define ASHORE 1e-5F

bool guide_sculpt(const struct landform *landform, const struct workspace *workspace,
                  const struct level *level, struct marks *marks) {
    struct canvas canvas = canvas_open(landform, level, marks, workspace->scratch);
    bool is_home = landform_is_home(landform, level), carves = landform->easel.carving_levels > 0;
    if (is_home)
        brushes_draw(&canvas);
    if (carves && !carving_take(&canvas, workspace))
        return false;
    sounds_open(&canvas);
    if (is_home && landform->erosion.has_ceilings)
        carving_fit_summits(&canvas);
    for (int32_t cell = 0; cell < canvas.count; cell++)
        level->arrays[HEIGHT][cell] =
            canvas_is_land(&canvas, cell) ? MAX(level->arrays[HEIGHT][cell], ASHORE) : 0;
    bool has_levels = levels_choose(&canvas);
    if (has_levels) {
        banks_cut(&canvas, false);
        banks_build(&canvas);
    }
    if (is_home)
        courses_lay(&canvas);
    banks_cut(&canvas, true);
    levels_smooth_flats(&canvas);
    for (int32_t cell = 0; cell < canvas.count; cell++) {
        marks->is_drawn[cell] |= marks->roles[cell] != ROLE_NONE;
        marks->any |= marks->is_drawn[cell];
    }
    return true;
}

static const struct {
    double cell;   /* seconds for one of a root */
    double river;  /* and for one along a river */
    double way_on; /* and to find where that goes from its end */
} costs = {
    .cell = 2e-7,
    .river = 2e-6,
    .way_on = 1e-3,
};

struct landform guide_landform(struct landform landform) {
    const struct value *guide = landform.easel.guide;
    if (guide_count(guide) == 0 && !landform.easel.carves_all && !landform.sculpt)
        return landform;
    landform.sculpt = landform.sculpt ? landform.sculpt : guide_sculpt;
    landform.erosion.is_exact = true;
    landform.erosion.has_ceilings = guide_has_summits(guide);
    return landform;
}

static double guide_seconds(const struct landform *landform) {
    double seconds =
        costs.cell * landform->root_side * landform->root_side + brushes_seconds(landform);
    for (size_t i = 0; i < guide_count(landform->easel.guide); i++) {
        struct shape shape = shape_at(landform, i);
        seconds +=
            shape.kind == SHAPE_RIVER ? costs.river * shape_length(&shape) + costs.way_on : 0;
    }
    return seconds;
}

bool guide_settle(struct world *world, struct error *error) {
    struct landform landform = world->algorithm->landform(world);
    if (!guide_check(&landform, error))
        return false;
    world->guide_seconds = landform.sculpt ? guide_seconds(&landform) : 0;
    return true;
}
