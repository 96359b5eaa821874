#include "terrain/guide/sounds.h"

#include "terrain/eroded/straits.h"
#include "terrain/guide/distance.h"

static const struct {
    float width, varying; /* half of it, and the noise in that, in cells */
    float ridge;          /* how much more it costs to dig through one than along a valley */
    float held;           /* and through a flat */
    float level; /* the cost at the level of the sea, against that of each `steep` above it */
} sound = {
    .width = 1.3F,
    .varying = 0.7F,
    .ridge = 0.3F,
    .held = 1000,
    .level = 0.1F,
};

static const float *tolls_of(const struct canvas *canvas) {
    const float *hollows = canvas_hollows(canvas);
    float *tolls = SCRATCH_ARRAY(canvas->scratch, float, canvas->count);
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        float toll = MAX(1 - sound.ridge * (hollows[cell] + canvas->noises[3][cell]), 0.1F);
        tolls[cell] = canvas->marks->roles[cell] != ROLE_NONE
                          ? sound.held
                          : toll * toll * toll *
                                (sound.level + canvas->level->arrays[HEIGHT][cell] / canvas->steep);
    }
    return tolls;
}

static void widen(const struct canvas *canvas, const float *before) {
    float *shore = canvas->level->arrays[SHORE], stamp[STAMP_SIDE * STAMP_SIDE];
    float *away = SCRATCH_ARRAY(canvas->scratch, float, canvas->count);
    for (int j = -STAMP_REACH, at = 0; j <= STAMP_REACH; j++)
        for (int i = -STAMP_REACH; i <= STAMP_REACH; i++)
            stamp[at++] = sqrtf((float)(i * i + j * j));
    for (int32_t cell = 0; cell < canvas->count; cell++)
        away[cell] = STAMP_REACH;
    for (int32_t cell = 0; cell < canvas->count; cell++)
        if (before[cell] > 0 && shore[cell] <= 0)
            SIMD(stamp_down, stamp, 0, canvas->level->cells, cell, away);
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        if (away[cell] == STAMP_REACH || canvas->marks->roles[cell] != ROLE_NONE)
            continue;
        float out = away[cell] - MAX(sound.width + sound.varying * canvas->noises[2][cell], 0.5F);
        float own =
            2 * (float)canvas->landform->easel.shore_slope * out * (1 + out * out / STAMP_REACH);
        shore[cell] = mix(shore[cell], MIN(before[cell], own), canvas_freedom(canvas, cell));
        canvas->is_drawn_sea[cell] |= away[cell] == 0;
    }
}

/* Most guides draw no such sea, and the first try shows that cheaply. */
void sounds_open(const struct canvas *canvas) {
    size_t mark = canvas->scratch->used, bytes = sizeof(float) * (size_t)canvas->count;
    float *shore = canvas->level->arrays[SHORE];
    const float *before = memcpy(scratch_take(canvas->scratch, bytes), shore, bytes);
    bool has_dug = false, has_sea = false;
    straits_open(canvas->level, canvas->is_drawn_sea, NULL, canvas->scratch);
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        has_dug |= before[cell] > 0 && shore[cell] <= 0;
        has_sea |= canvas->marks->is_drawn[cell] && before[cell] <= 0;
    }
    if (has_dug && has_sea && !canvas->landform->easel.is_draft) {
        memcpy(shore, before, bytes);
        straits_open(canvas->level, canvas->is_drawn_sea, tolls_of(canvas), canvas->scratch);
        widen(canvas, before);
        straits_open(canvas->level, canvas->is_drawn_sea, NULL, canvas->scratch);
    }
    scratch_rewind(canvas->scratch, mark);
}
