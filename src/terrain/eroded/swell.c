#include "terrain/eroded/swell.h"

static const struct {
    double finest; /* metres of the smallest cells that add anything */
    float grown;   /* cells: a hillside of about this length adds no more */
    double ranges; /* metres: larger cells have little room to be lifted in */
    float more;    /* and so ask for this many times as much */
} swelling = {
    .finest = 70,
    .grown = 5,
    .ranges = 3000,
    .more = 1.55F,
};

static bool grows_below(const struct erosion *erosion, int depth) {
    return erosion_cell(erosion, depth + 1) >= swelling.finest * erosion->scale;
}

bool swell_remains(const struct erosion *erosion, int depth) {
    return grows_below(erosion, depth) || (erosion->has_means && depth == 0);
}

void swell_below(const struct erosion *erosion, int depth, trait swells) {
    for (int landscape = 0; landscape < LANDSCAPE_COUNT; landscape++)
        swells[landscape] = 0;
    for (; grows_below(erosion, depth); depth++) {
        struct character character = erosion_character(erosion, depth + 1);
        float more = character.size > swelling.ranges ? swelling.more : 1;
        for (int landscape = 0; landscape < LANDSCAPE_COUNT; landscape++) {
            float grown = character.length[landscape] / swelling.grown;
            swells[landscape] += more * (float)landscape_rows[landscape].swell *
                                 hillside_rise(&character, landscape, 1) *
                                 (1 - character.soil[landscape]) / (1 + grown * grown);
        }
    }
}
