#include "terrain/eroded/swell.h"

static const struct {
    double finest;                 /* metres of the smallest cells that add anything */
    float grown;                   /* cells: a hillside of about this length adds no more */
    double bands[SWELL_BANDS - 1]; /* metres of the smallest cells in each but the last */
} swelling = {
    .finest = 70,
    .grown = 5,
    .bands = {3000, 1800, 900, 400, 200},
};

static int band_of(double size) {
    int band = 0;
    while (band < SWELL_BANDS - 1 && size <= swelling.bands[band])
        band++;
    return band;
}

static bool grows_below(const struct erosion *erosion, int depth) {
    return erosion_cell(erosion, depth + 1) >= swelling.finest * erosion->scale;
}

bool swell_remains(const struct erosion *erosion, int depth) {
    return grows_below(erosion, depth) || (erosion->has_means && depth == 0);
}

void swell_below(const struct erosion *erosion, int depth, double most, trait swells) {
    for (int landscape = 0; landscape < LANDSCAPE_COUNT; landscape++)
        swells[landscape] = 0;
    for (; grows_below(erosion, depth); depth++) {
        struct character character = erosion_character(erosion, depth + 1);
        int band = band_of(character.size);
        for (int landscape = 0; landscape < LANDSCAPE_COUNT; landscape++) {
            float grown = character.length[landscape] / swelling.grown;
            swells[landscape] += (float)MIN(landscape_rows[landscape].swells[band], most) *
                                 hillside_rise(&character, landscape, 1) *
                                 (1 - character.soil[landscape]) / (1 + grown * grown);
        }
    }
}
