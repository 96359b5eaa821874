/* Looks at a level of the drainage pyramid after every step, and at what is read from it. */
#include "unit.h"

#include <string.h>

#include "terrain/eroded/pyramid.h"
#include "terrain/eroded/refine.h"
#include "terrain/eroded/rivers.h"
#include "terrain/eroded/steps/stubs.h"
#include "terrain/landmark.h"

enum { SIDE = 48, LARGER_BY = 30 };

#define ALL_DETAIL (DETAIL_PARENT | DETAIL_FLOW)
#define DRAINAGE (BIT(HEIGHT) | BIT(LAKE) | BIT(SHORE) | BIT(AREA) | BIT(WAY))

#define SKETCH                                                                                     \
    "algorithm=region&land=0.8&guide=["                                                            \
    "{\"kind\":\"alpine\",\"points\":[[900,900],[7000,1200]],\"radius\":1100,\"height\":1100},"    \
    "{\"kind\":\"lake\",\"points\":[[3000,3800]],\"radius\":450},"                                 \
    "{\"kind\":\"river\",\"points\":[[3000,3800],[4000,7600]],\"radius\":15}]"

static const char *const queries[] = {"algorithm=continents&seed=7", "algorithm=island&seed=7",
                                      (SKETCH)};
static const int depths[] = {1, 2, 4, 7, 11, 13};

/* Some cells of one level of one world. */
struct site {
    const char *query;
    const struct landform *landform;
    int depth;
    struct cells cells;
};

static struct scratch scratch;
static struct workspace workspace = {&scratch, &(struct memos){NULL}};

/* What the sites held, so that no test passes for want of anything to check. */
static struct { size_t sea, lakes, rivers, hillsides, wide_water, bends; } seen;

static struct level level_of(const struct site *site, int depth, struct cells cells) {
    struct pyramid pyramid = {site->landform, &workspace};
    struct level built, level = level_in_scratch(cells, &scratch);
    assert_true(pyramid_level(&pyramid, depth, cells, DETAIL_PARENT, &built));
    level_copy(&built, cells, KEPT_ARRAYS, &level);
    level.arrays[TALLY] = level.arrays[AREA];
    return level;
}

/* Every byte that a step has not written is `rubbish`, and the parent has no cells to spare. */
static struct refiner start(const struct site *site, struct cells extent, int rubbish) {
    struct level *parent = SCRATCH_ARRAY(&scratch, struct level, 1);
    *parent = level_of(site, site->depth - 1, step_parent_cells(extent));
    size_t mark = scratch.used, size = 2 * sizeof(float) * STEP_ARRAYS * cells_count(extent);
    memset(scratch_take(&scratch, size), rubbish, size);
    scratch_rewind(&scratch, mark);
    return refiner_start(&site->landform->erosion, site->depth, parent, ALL_DETAIL, extent,
                         &scratch);
}

static void visit_place(struct site site, struct position place,
                        void (*check)(const struct site *)) {
    for (size_t i = 0; i < COUNT(depths); i++) {
        double cell = ldexp(site.landform->erosion.root_cell, -depths[i]);
        struct cells middle = {(int64_t)floor(place.x / cell), (int64_t)floor(place.y / cell)};
        site.depth = depths[i];
        site.cells = cells_grown(middle, SIDE / 2);
        check(&site);
        scratch_reset(&scratch);
    }
}

/* Where the root's largest river is. */
static struct position great_river(const struct site *site) {
    int side = site->landform->root_side;
    struct level root = level_of(site, 0, (struct cells){0, 0, side, side});
    int largest = 0;
    for (int i = 0; i < side * side; i++)
        largest = root.arrays[AREA][i] > root.arrays[AREA][largest] ? i : largest;
    int column = largest % side, row = largest / side;
    double cell = site->landform->erosion.root_cell;
    return (struct position){cell * ((double)column + root.arrays[NODE_X][largest]),
                             cell * ((double)row + root.arrays[NODE_Y][largest])};
}

/* Each world's landmarks, its largest river, and the open sea at its origin. */
static void visit_sites(void (*check)(const struct site *)) {
    memset(&seen, 0, sizeof seen);
    for (size_t i = 0; i < COUNT(queries); i++) {
        struct args args = {0};
        struct world world = {0};
        struct error error;
        assert_true(args_add_query(&args, queries[i], &error));
        assert_true(world_read(&world, &args, &error));
        struct landform landform = world.algorithm->landform(&world);
        struct site site = {queries[i], &landform};
        for (enum landmark landmark = 0; landmark < LANDMARK_NONE; landmark++) {
            struct position place;
            if (landmark_find(&world, landmark, 1, &workspace, &place, &error))
                visit_place(site, place, check);
        }
        visit_place(site, great_river(&site), check);
        visit_place(site, (struct position){0, 0}, check);
        world_clear(&world);
        args_clear(&args);
    }
}

static void fail_at(const struct site *site, const char *step, int64_t x, int64_t y,
                    const char *fault) {
    fail_msg("%s, depth %d, after %s: cell %lld,%lld %s", site->query, site->depth, step,
             (long long)x, (long long)y, fault);
}

/* How far a level has come. */
enum stage { RIVERS_ONLY, GROWN, FINISHED };

static const char *hillside_fault(const struct level *level, ptrdiff_t at, enum stage stage) {
    const float *height = level->arrays[HEIGHT];
    if (stage == FINISHED)
        return "has no way decided";
    if (height[at] >= UNREACHED)
        return stage == RIVERS_ONLY ? NULL : "has no height";
    seen.hillsides++;
    for (int way = 0; way < WAY_NONE; way++)
        if (height[level_beside(level, at, way)] < height[at])
            return NULL;
    return "has no lower neighbour";
}

static const char *lake_fault(const struct level *level, ptrdiff_t at) {
    seen.lakes++;
    for (int way = 0; way < WAY_NONE; way += 2) {
        ptrdiff_t next = level_beside(level, at, way);
        if (level->arrays[LAKE][next] <= 0 &&
            level->arrays[HEIGHT][next] == level->arrays[HEIGHT][at])
            return level->arrays[AREA][at] == 0 ? NULL : "is still water that flows";
    }
    return "is cut off from its lake";
}

/* The invariant of level.h, for one cell. NULL if it holds. */
static const char *cell_fault(const struct level *level, ptrdiff_t at, enum stage stage) {
    const float *height = level->arrays[HEIGHT], *area = level->arrays[AREA];
    const int32_t *ways = level_ways(level);
    if (level->arrays[SHORE][at] <= 0) {
        seen.sea++;
        return ways[at] == WAY_NONE && height[at] == 0 && area[at] == 0 ? NULL : "is only half sea";
    }
    if (ways[at] == WAY_UNDECIDED)
        return hillside_fault(level, at, stage);
    if (ways[at] == WAY_NONE && level->arrays[LAKE][at] <= 0)
        return lake_fault(level, at);
    if (ways[at] < 0 || ways[at] >= WAY_NONE)
        return "is land with no way down";
    seen.rivers++;
    ptrdiff_t next = level_beside(level, at, ways[at]);
    if (ways[next] == WAY_UNDECIDED && stage == RIVERS_ONLY)
        return "runs onto a hillside";
    if (!(height[next] <= height[at]))
        return "runs uphill";
    if (ways[next] == WAY_NONE || (area[next] == 0 && stage != FINISHED))
        return NULL;
    return area[next] >= MIN(area[at], RIVER_AREA) ? NULL : "runs out of its river";
}

static void check_cells(const struct site *site, const char *step, const struct level *level,
                        int halo, enum stage stage) {
    struct cells cells = cells_grown(level->cells, -halo - 1); /* their neighbours are right too */
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        for (int64_t x = cells.x; x < cells.x + cells.width; x++) {
            const char *fault = cell_fault(level, cells_index(level->cells, x, y), stage);
            if (fault)
                fail_at(site, step, x, y, fault);
        }
    }
}

static void check_invariant(const struct site *site) {
    struct refiner refiner = start(
        site, refine_extent(&site->landform->erosion, site->depth, site->cells, DETAIL_PARENT),
        0xff);
    const struct refinement *work = &refiner.work;
    const struct halos *halos = &refiner.halos;
    enum stage stage = RIVERS_ONLY;
    for (const struct step_row *row; (row = refiner_advance(&refiner));) {
        stage = strcmp(row->name, "grow") == 0 ? GROWN : stage;
        if (strcmp(row->name, "inherit") == 0)
            continue; /* `drown` finishes what it starts */
        if (halos->written & BIT(HEIGHT)) {
            check_cells(site, row->name, &work->level, halos_worst(halos, DRAINAGE), stage);
        } else {
            struct level parent = *work->parent;
            check_cells(site, row->name, &parent, 0, FINISHED);
        }
    }
    check_cells(site, "every step", &work->level, halos_worst(halos, DRAINAGE), FINISHED);
}

TEST(the_invariant_holds_after_every_step) {
    visit_sites(check_invariant);
    assert_true(seen.sea > 10000 && seen.lakes > 1000 && seen.rivers > 10000 &&
                seen.hillsides > 10000);
}

/* Some cells' samples, in an array that may hold more. */
struct samples {
    struct cells cells;
    const void *bytes;
};

static void check_same(const struct site *site, const char *step, struct cells cells,
                       struct samples one, struct samples other) {
    for (int64_t y = cells.y; y < cells.y + cells.height; y++)
        for (int64_t x = cells.x; x < cells.x + cells.width; x++)
            if (memcmp((const char *)one.bytes + sizeof(float) * cells_index(one.cells, x, y),
                       (const char *)other.bytes + sizeof(float) * cells_index(other.cells, x, y),
                       sizeof(float)) != 0)
                fail_at(site, step, x, y, "depends on the extent");
}

static struct samples samples_of(const struct refiner *refiner, int array) {
    return (struct samples){refiner->work.level.cells, refiner_array(refiner, array)};
}

static void compare_extents(const struct site *site, struct cells extent) {
    struct refiner small = start(site, extent, 0xff);
    struct refiner large = start(site, cells_grown(extent, LARGER_BY), 0);
    for (const struct step_row *row; (row = refiner_advance(&small));) {
        /* If only the larger has land, it takes other steps, and has to end with the same. */
        bool in_step = small.work.conditions == large.work.conditions ||
                       !(large.work.conditions & (ANY_LAND | ALL_SEA));
        if (in_step)
            assert_ptr_equal(refiner_advance(&large), row);
        for (int array = 0; in_step && array < STEP_ARRAYS; array++)
            if (small.halos.written & BIT(array))
                check_same(site, row->name, cells_grown(extent, -small.halos.rings[array]),
                           samples_of(&small, array), samples_of(&large, array));
    }
    while (refiner_advance(&large))
        continue;
    for (int array = 0; array < LEVEL_ARRAYS; array++)
        if (array != MEAN && array != LIFT &&
            (array != CEILING || site->landform->erosion.has_ceilings))
            check_same(site, "every step", cells_grown(extent, -small.halos.rings[array]),
                       samples_of(&small, array), samples_of(&large, array));
    for (size_t i = 0; i < cells_count(extent); i++)
        seen.wide_water += refiner_array(&small, BANK)[i] < 0;
}

/* Once around the place, and once with an edge through it. */
static void check_halos(const struct site *site) {
    struct cells extent =
        refine_extent(&site->landform->erosion, site->depth, site->cells, ALL_DETAIL);
    compare_extents(site, extent);
    extent.x += extent.width / 4 * 2;
    compare_extents(site, extent);
}

TEST(no_step_spoils_more_than_its_halo) {
    visit_sites(check_halos);
    assert_true(seen.wide_water > 1000);
}

static void check_bends(const struct site *site) {
    struct level level = level_of(site, site->depth, cells_grown(site->cells, BEND_STEPS + 1));
    struct bends bends = rivers_find(&level, site->cells, DISCHARGE, TINY, INFINITY, &scratch);
    for (const struct bend *bend = bends.items; bend < bends.items + bends.count; bend++) {
        struct cells cell = {(int64_t)floor(bend->nodes[1].x), (int64_t)floor(bend->nodes[1].y), 1,
                             1};
        struct bends next = rivers_find(&level, cell, DISCHARGE, TINY, INFINITY, &scratch);
        assert_int_equal(next.count, bend->next_discharge > 0);
        if (next.count == 0)
            continue;
        struct spot end = bend_spot(bend->nodes, 1), onward = bend_spot(next.items->nodes, 0);
        assert_true(fabs(end.x - onward.x) < 1e-6 && fabs(end.y - onward.y) < 1e-6);
        assert_true(next.items->discharge == bend->next_discharge);
        seen.bends++;
    }
}

TEST(each_bend_ends_where_the_next_begins_or_in_still_water) {
    visit_sites(check_bends);
    assert_true(seen.bends > 1000);
}

/* The sea may have cut a river there. */
static bool is_by_the_sea(const struct level *level, ptrdiff_t at) {
    bool is_by = false;
    for (int way = 0; way < WAY_NONE; way++)
        is_by |= level->arrays[SHORE][level_beside(level, at, way)] <= 0;
    return is_by;
}

/* A guide's river may rise in a lake. */
static void check_sources(const struct site *site) {
    struct level level = level_of(site, site->depth, cells_grown(site->cells, 1));
    const float *area = level.arrays[AREA];
    for (int64_t y = site->cells.y; y < site->cells.y + site->cells.height; y++) {
        for (int64_t x = site->cells.x; x < site->cells.x + site->cells.width; x++) {
            ptrdiff_t at = cells_index(level.cells, x, y);
            if (area[at] < ldexp(100, 2 * site->depth) || is_by_the_sea(&level, at) ||
                level.arrays[LAKE][at] <= 0)
                continue;
            seen.rivers++;
            if (inflows_of(&level, area, at).largest < area[at] / 20)
                fail_at(site, "every step", x, y, "starts a river at full size");
        }
    }
}

TEST(every_large_river_comes_from_somewhere) {
    visit_sites(check_sources);
    assert_true(seen.rivers > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_invariant_holds_after_every_step),
        cmocka_unit_test(no_step_spoils_more_than_its_halo),
        cmocka_unit_test(every_large_river_comes_from_somewhere),
        cmocka_unit_test(each_bend_ends_where_the_next_begins_or_in_still_water),
    };
    simd_use(simd_widest());
    workspace.memos->store = memo_store_create(256 * MIB);
    if (!workspace.memos->store || !scratch_init(&scratch))
        return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    scratch_clear(&scratch);
    memo_store_destroy(workspace.memos->store);
    return failed;
}
