#include "terrain/guide/banks.h"

#include "terrain/guide/distance.h"

/* A bank rises ever faster from its foot. Lengths are cells, and heights are in the canvas's steep.
 */
static const struct bank {
    float first, second, fourth; /* times those powers of the distance */
    float level;                 /* ground before that starts */
} valley = {0.07F, 0.03F, 0.0005F}, cliff = {0.25F, 0.1F, 0.001F},
  spur = {0.08F, 0.015F, 0.0004F, 1.5F};

static const struct {
    float kept;      /* the share of the ground above a bank that stays, with its ridges */
    float freeboard; /* of the ground around a lake */
    float noise;     /* in how far a spur falls */
} banking = {
    .kept = 0.2F,
    .freeboard = 0.04F,
    .noise = 0.05F,
};

static const float *stamp_of(const struct canvas *canvas, const struct bank *bank) {
    float *stamp = SCRATCH_ARRAY(canvas->scratch, float, STAMP_SIDE *STAMP_SIDE);
    for (int j = -STAMP_REACH, at = 0; j <= STAMP_REACH; j++) {
        for (int i = -STAMP_REACH; i <= STAMP_REACH; i++, at++) {
            float out = MAX(sqrtf((float)(i * i + j * j)) - bank->level, 0.0F), squared = out * out;
            stamp[at] = canvas->steep *
                        (bank->first * out + (bank->second + bank->fourth * squared) * squared);
        }
    }
    return stamp;
}

static float *unbounded(const struct canvas *canvas) {
    float *bounds = SCRATCH_ARRAY(canvas->scratch, float, canvas->count);
    for (int32_t cell = 0; cell < canvas->count; cell++)
        bounds[cell] = INFINITY;
    return bounds;
}

static bool is_plain_land(const struct canvas *canvas, int32_t cell) {
    return canvas_is_land(canvas, cell) && canvas->marks->roles[cell] == ROLE_NONE;
}

static bool has_bank(const struct canvas *canvas, int32_t cell) {
    bool any = false;
    for (int way = 0; way < WAY_NONE; way += 2)
        any |= is_plain_land(canvas, level_around(canvas->level, cell, way));
    return any;
}

void banks_cut(const struct canvas *canvas, bool by_sea) {
    size_t mark = canvas->scratch->used;
    const float *valleys = stamp_of(canvas, &valley), *cliffs = stamp_of(canvas, &cliff);
    float *bounds = unbounded(canvas), *height = canvas->level->arrays[HEIGHT];
    struct cells cells = canvas->level->cells;
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        bool is_sea = by_sea && !canvas_is_land(canvas, cell) &&
                      (canvas->fresh[cell] > 0 || canvas->is_drawn_sea[cell]);
        if ((is_sea || canvas->marks->roles[cell] != ROLE_NONE) && has_bank(canvas, cell))
            SIMD(stamp_down, is_sea ? cliffs : valleys, is_sea ? 0 : canvas->marks->levels[cell],
                 cells, cell, bounds);
    }
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        if (canvas->marks->roles[cell] != ROLE_NONE)
            height[cell] = canvas->marks->levels[cell];
        else if (height[cell] > bounds[cell])
            height[cell] = mix(bounds[cell], height[cell], banking.kept);
    }
    scratch_rewind(canvas->scratch, mark);
}

void banks_build(const struct canvas *canvas) {
    size_t mark = canvas->scratch->used;
    const float *spurs = stamp_of(canvas, &spur);
    const struct marks *marks = canvas->marks;
    float *depths = unbounded(canvas), *height = canvas->level->arrays[HEIGHT];
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        if (marks->roles[cell] == ROLE_NONE || !has_bank(canvas, cell))
            continue;
        float level = marks->levels[cell],
              freeboard = MIN(banking.freeboard * canvas->steep, 0.05F * level);
        SIMD(stamp_down, spurs, -level - (marks->roles[cell] == ROLE_LAKE ? freeboard : -freeboard),
             canvas->level->cells, cell, depths);
    }
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        float lacking = -depths[cell] - height[cell];
        if (lacking > 0 && is_plain_land(canvas, cell)) {
            height[cell] += lacking * (1 + banking.noise * fabsf(canvas->noises[1][cell]));
            marks->is_drawn[cell] = true;
        }
    }
    scratch_rewind(canvas->scratch, mark);
}
