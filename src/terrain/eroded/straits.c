#include "terrain/eroded/straits.h"

#include <string.h>

#include "terrain/eroded/heap.h"

static const struct {
    double smallest_sea; /* as a share of a square; less water is a pond */
    float shore;         /* the SHORE at the edge of a filled pond, and its opposite in a strait */
    float mirrored;      /* and the share of the old value that is added */
} ponds = {
    .smallest_sea = 0.002,
    .shore = 0.02F,
    .mirrored = 0.5F,
};

enum { UNSEEN, SEEN, OCEAN };

struct survey {
    const struct level *level;
    int32_t count;
    uint8_t *marks;
    int32_t *found;
    size_t size; /* of the body of water in `found` */
};

static void trace_water(struct survey *survey, int32_t first, uint8_t mark) {
    survey->size = 0;
    survey->found[survey->size++] = first;
    survey->marks[first] = mark;
    for (size_t next = 0; next < survey->size; next++) {
        for (int way = 0; way < WAY_NONE; way += 2) {
            int32_t cell = level_around(survey->level, survey->found[next], way);
            if (survey->marks[cell] < mark && survey->level->arrays[SHORE][cell] <= 0) {
                survey->marks[cell] = mark;
                survey->found[survey->size++] = cell;
            }
        }
    }
}

static void mirror(float *shore) {
    *shore = (*shore > 0 ? -ponds.shore : ponds.shore) - *shore * ponds.mirrored;
}

/* By Dijkstra's search from the water just traced. */
static void dig_strait(const struct survey *survey, const float *tolls, struct scratch *scratch) {
    size_t mark = scratch->used, count = (size_t)survey->count;
    float *shore = survey->level->arrays[SHORE];
    struct heap heap = {SCRATCH_ARRAY(scratch, struct waiting, count)};
    int8_t *back = memset(scratch_take(scratch, count), WAY_UNDECIDED, count);
    back[survey->found[0]] = WAY_NONE;
    struct waiting at = {0, survey->found[0]};
    for (; survey->marks[at.cell] != OCEAN; at = heap_pop(&heap)) {
        for (int way = 0; way < WAY_NONE; way += 2) {
            int32_t cell = level_around(survey->level, at.cell, way);
            if (back[cell] == WAY_UNDECIDED) {
                back[cell] = (int8_t)(way ^ 4);
                heap_push(&heap, (struct waiting){at.height + MAX(shore[cell], 0.0F) *
                                                                  (tolls ? tolls[cell] : 1),
                                                  cell});
            }
        }
    }
    for (int32_t cell = at.cell; back[cell] != WAY_NONE;
         cell = level_around(survey->level, cell, back[cell]))
        if (shore[cell] > 0)
            mirror(&shore[cell]);
    scratch_rewind(scratch, mark);
}

static bool is_kept(const struct survey *survey, const bool *kept) {
    bool any = false;
    for (size_t i = 0; kept && i < survey->size; i++)
        any |= kept[survey->found[i]];
    return any;
}

void straits_open(const struct level *level, const bool *kept, const float *tolls,
                  struct scratch *scratch) {
    size_t mark = scratch->used, count = cells_count(level->cells);
    struct survey survey = {level, (int32_t)count, SCRATCH_ZEROS(scratch, uint8_t, count),
                            SCRATCH_ARRAY(scratch, int32_t, count)};
    float *shore = level->arrays[SHORE];
    trace_water(&survey, 0, OCEAN);
    for (int32_t cell = 0; cell < survey.count; cell++) {
        if (survey.marks[cell] != UNSEEN || shore[cell] > 0)
            continue;
        trace_water(&survey, cell, SEEN);
        if ((double)survey.size >= ponds.smallest_sea * (double)count || is_kept(&survey, kept)) {
            dig_strait(&survey, tolls, scratch);
            trace_water(&survey, cell, OCEAN);
            continue;
        }
        for (size_t i = 0; i < survey.size; i++) {
            mirror(&shore[survey.found[i]]);
            survey.marks[survey.found[i]] = UNSEEN;
        }
    }
    scratch_rewind(scratch, mark);
}
