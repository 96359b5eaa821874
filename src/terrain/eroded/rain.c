#include "terrain/eroded/rain.h"

#include "terrain/random.h"

static const struct {
    float evaporation; /* humidity regained in crossing a whole square of sea */
    float sinking;     /* how soon air that has climbed forgets, in the same distance */
    float uphill;      /* more rain for each unit of slope that the air climbs */
    float most_uphill; /* and the most of that */
    int mixing;        /* cells to either side from which air mixes */
    float edge;        /* cells over which a square's rain meets the open sea's */
} weather = {
    .evaporation = 22,
    .sinking = 14,
    .uphill = 0.03F,
    .most_uphill = 0.3F,
    .mixing = 2,
    .edge = 4,
};

static const struct {
    int fewest, most, apart; /* the waves along a square that bend the belts of climate */
    int damping;             /* each has the size of 1 over this more than its count */
    double shift;            /* times this share of a square */
} belts = {
    .fewest = 2,
    .most = 11,
    .apart = 3,
    .damping = 3,
    .shift = 0.07,
};

/* The wind crosses the square as a front: a row or a column of air, whichever it is more across. */
struct air {
    float humidity;
    float altitude; /* of the highest ground that it has lately crossed */
};

struct sweep {
    int length, side; /* the lines of air, and the cells in each */
    int laps;         /* round a planet, the first is only to have air for the second */
    bool is_ring;     /* a line's ends meet */
    ptrdiff_t start, forward, sideways; /* in cells of the array */
    float drift;                        /* sideways, for each step forward */
    float step;                         /* a step's length, as a share of a square */
};

static struct sweep sweep_for(const struct landform *landform, struct cells cells) {
    struct direction wind = landform->erosion.wind;
    bool eastwards = fabs(wind.x) >= fabs(wind.y);
    double along = eastwards ? wind.x : wind.y, across = eastwards ? wind.y : wind.x;
    bool wraps = landform->erosion.period > 0;
    int length = eastwards ? cells.width : cells.height;
    ptrdiff_t forward = eastwards ? 1 : cells.width;
    return (struct sweep){length,
                          eastwards ? cells.height : cells.width,
                          wraps && eastwards ? 2 : 1,
                          wraps && !eastwards,
                          along < 0 ? (length - 1) * forward : 0,
                          along < 0 ? -forward : forward,
                          eastwards ? cells.width : 1,
                          (float)(across / fabs(along)),
                          (float)(1 / (fabs(along) * landform->root_side))};
}

/* The air that arrives at place `i`: mostly from upwind, and mixed with that to either side. */
static struct air arriving(const struct sweep *sweep, const struct air *front, int i) {
    struct air mixed = {0};
    float reach = (float)weather.mixing;
    for (int offset = -weather.mixing; offset <= weather.mixing; offset++) {
        float weight = MAX(reach - fabsf((float)offset + sweep->drift), 0.0F) / (reach * reach);
        const struct air *from = &front[sweep->is_ring ? (i + offset + sweep->side) % sweep->side
                                                       : CLAMP(i + offset, 0, sweep->side - 1)];
        mixed.humidity += weight * from->humidity;
        mixed.altitude += weight * from->altitude;
    }
    return mixed;
}

/* Moves the air over one cell, and returns the rain there. */
static float cross(const struct climate *climate, float step, float height, struct air *air) {
    float climb = MAX(height - air->altitude, 0.0F);
    air->altitude = MAX(height, air->altitude * (1 - weather.sinking * step));
    if (height == 0) {
        air->humidity += (1 - air->humidity) * weather.evaporation * step;
        return air->humidity * SEA_MOISTURE;
    }
    air->humidity /= 1 + (float)climate->drying * step + (float)climate->shadow * climb;
    return air->humidity * (SEA_MOISTURE + MIN(weather.uphill * climb / step, weather.most_uphill));
}

static void blow(const struct landform *landform, const struct level *level,
                 struct scratch *scratch, float *rain) {
    struct sweep sweep = sweep_for(landform, level->cells);
    struct air *front = SCRATCH_ARRAY(scratch, struct air, 2 * sweep.side);
    for (int i = 0; i < sweep.side; i++)
        front[i] = (struct air){.humidity = 1};
    for (int line = 0; line < sweep.laps * sweep.length; line++) {
        const struct air *before = front + line % 2 * sweep.side;
        struct air *after = front + (line + 1) % 2 * sweep.side;
        for (int i = 0; i < sweep.side; i++) {
            ptrdiff_t cell = sweep.start + line % sweep.length * sweep.forward + i * sweep.sideways;
            after[i] = arriving(&sweep, before, i);
            rain[cell] =
                cross(&landform->climate, sweep.step, level->arrays[HEIGHT][cell], &after[i]);
        }
    }
}

/* The belts of climate wave north and south by a few waves that the seed shifts. */
static int belt_shift(const struct landform *landform, int64_t column) {
    double shift = 0;
    for (int waves = belts.fewest; waves <= belts.most; waves += belts.apart)
        shift += exact_turn((double)(column % landform->root_side) * waves / landform->root_side +
                            random_fraction(landform->erosion.seed, -waves))
                     .x /
                 (waves + belts.damping);
    return (int)floor(belts.shift * shift * landform->root_side);
}

void rain_on(const struct landform *landform, const struct level *level, struct scratch *scratch,
             float *moisture) {
    const struct climate *climate = &landform->climate;
    int width = level->cells.width, height = level->cells.height;
    float *factors = SCRATCH_ARRAY(scratch, float, height);
    for (int j = 0; j < height; j++)
        factors[j] = (float)(climate->wetness *
                             (climate->by_latitude ? climate->by_latitude((j + 0.5) / height) : 1));
    blow(landform, level, scratch, moisture);
    for (int i = 0; i < width; i++) {
        int shift = belt_shift(landform, level->cells.x + i);
        int across = landform->erosion.period ? width : MIN(i, width - 1 - i);
        for (int j = 0; j < height; j++) {
            /* At the edge it meets the open sea's. */
            float inside = MIN((float)MIN(across, MIN(j, height - 1 - j)) / weather.edge, 1.0F);
            float rain =
                MIN(moisture[j * width + i] * factors[CLAMP(j + shift, 0, height - 1)], 1.0F);
            moisture[j * width + i] = SEA_MOISTURE + inside * (rain - SEA_MOISTURE);
        }
    }
}
