#include "terrain/eroded/marks.h"

#include <string.h>

static const struct {
    float least, most; /* of a step's fall, relative to its height */
    float filled;      /* the same, in a root whose hollows are filled */
    float slump;       /* the share of a cut that passes to each cell upstream */
} settling = {
    .least = 0x1p-17F,
    .most = 0.004F,
    .filled = 0.002F,
    .slump = 0.45F,
};

struct marks marks_none(struct cells cells, struct scratch *scratch) {
    size_t count = cells_count(cells);
    struct marks marks = {
        .is_drawn = SCRATCH_ZEROS(scratch, bool, count),
        .roles = memset(scratch_take(scratch, count), ROLE_NONE, count),
        .ways = memset(scratch_take(scratch, count), WAY_UNDECIDED, count),
        .bodies = SCRATCH_ARRAY(scratch, int32_t, count),
        .levels = SCRATCH_ARRAY(scratch, float, count),
        .springs = SCRATCH_ZEROS(scratch, float, count),
        .kinds = memset(SCRATCH_ARRAY(scratch, int32_t, count), -1, count * sizeof(int32_t)),
        .wettest = SCRATCH_ARRAY(scratch, float, count),
    };
    for (size_t i = 0; i < count; i++)
        marks.wettest[i] = 1;
    return marks;
}

static bool is_level(const struct marks *marks, int32_t cell) {
    return marks->roles[cell] == ROLE_LAKE || marks->roles[cell] == ROLE_FLAT;
}

/* The most that each cell may be, for all that is upstream of it to drain. */
static const float *caps_of(const struct marks *marks, const struct level *level,
                            struct drainage drainage, float fall, struct scratch *scratch) {
    float *caps = SCRATCH_ARRAY(scratch, float, cells_count(level->cells));
    for (const int32_t *cell = drainage.order; cell < drainage.order + drainage.count; cell++)
        caps[*cell] = marks->roles[*cell] != ROLE_NONE     ? marks->levels[*cell]
                      : fall > 0 || marks->is_drawn[*cell] ? level->arrays[HEIGHT][*cell]
                                                           : INFINITY;
    for (size_t i = drainage.count; i-- > 0;) {
        int32_t cell = drainage.order[i], next = level_next(level, cell);
        if (level_ways(level)[next] == WAY_NONE || marks->roles[next] == ROLE_LAKE ||
            (marks->roles[next] == ROLE_FLAT && marks->roles[cell] != ROLE_FLAT))
            continue;
        float share = is_level(marks, next) ? 0 : fall > 0 ? fall / caps[cell] : settling.filled;
        share = CLAMP(share, 2 * settling.least, settling.most);
        caps[next] = MIN(caps[next], caps[cell] * (1 - share));
    }
    return caps;
}

void marks_settle(const struct marks *marks, const struct level *level, struct drainage drainage,
                  float fall, struct scratch *scratch) {
    size_t mark = scratch->used;
    const float *caps = caps_of(marks, level, drainage, fall, scratch);
    float *height = level->arrays[HEIGHT],
          *cuts = SCRATCH_ZEROS(scratch, float, cells_count(level->cells));
    for (const int32_t *cell = drainage.order; cell < drainage.order + drainage.count; cell++) {
        int32_t next = level_next(level, *cell);
        float own = is_level(marks, *cell) ? caps[*cell] : height[*cell];
        bool stands = marks->roles[*cell] != ROLE_NONE ||
                      level->arrays[MEAN][*cell] > 0; /* a base is not to slump */
        float slump = stands ? 0 : settling.slump * cuts[next];
        float least = MAX(height[next], 1e-7F) * (1 + settling.least);
        bool is_within = marks->roles[*cell] == ROLE_LAKE && marks->roles[next] == ROLE_LAKE;
        height[*cell] = is_within ? height[next] : MAX(MIN(own - slump, caps[*cell]), least);
        cuts[*cell] = MAX(own - height[*cell], 0.0F);
    }
    scratch_rewind(scratch, mark);
}

void marks_weather(const struct marks *marks, const struct level *level, float *moisture) {
    for (size_t i = 0; i < cells_count(level->cells); i++) {
        level_kinds(level)[i] = marks->kinds[i] < 0 ? level_kinds(level)[i] : marks->kinds[i];
        moisture[i] *= marks->wettest[i];
    }
}

void marks_flood_lakes(const struct marks *marks, const struct level *level) {
    for (ptrdiff_t i = 0; marks->any && i < (ptrdiff_t)cells_count(level->cells); i++) {
        if (marks->roles[i] != ROLE_LAKE)
            continue;
        level->arrays[LAKE][i] = -LAKE_REACH;
        if (level->arrays[AREA][i] < RIVER_AREA)
            level_make_still(level, i);
    }
}
