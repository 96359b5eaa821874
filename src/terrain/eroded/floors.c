#include "terrain/eroded/floors.h"

/* Even a desert has floods, which give its washes their floors. */
#define FLOOD_RUNOFF 0.3F

static double floor_trough(const struct bend *bend, double size) {
    const struct troughs *troughs = &landscape_rows[bend->landscape].troughs;
    double area = bend->area * size * size;
    if (troughs->width == 0 || area < troughs->head)
        return 0;
    return troughs->width / size * sqrt(area / (area + troughs->half_grown));
}

bool floor_is_drowned(const struct erosion *erosion, const struct bend *bend) {
    return landscape_rows[bend->landscape].troughs.fjords > 0 &&
           bend->height < erosion_sea_level(erosion);
}

double floor_fjord(const struct erosion *erosion, const struct bend *bend, double size) {
    return floor_is_drowned(erosion, bend) ? floor_trough(bend, size) : 0;
}

static double plain_per_root(const struct erosion *erosion, enum landscape landscape) {
    return erosion->floodplain * landscape_rows[landscape].floodplain * erosion->river_width;
}

double floor_radius(const struct erosion *erosion, const struct bend *bend, double size) {
    return MAX(plain_per_root(erosion, bend->landscape) *
                   sqrtf(MAX(bend->discharge, FLOOD_RUNOFF * bend->area)),
               floor_trough(bend, size));
}

double floor_least_area(const struct erosion *erosion, unsigned landscapes, double radius,
                        double size) {
    double least = INFINITY;
    EACH_LANDSCAPE (landscape, landscapes) {
        const struct troughs *troughs = &landscape_rows[landscape].troughs;
        double root = radius / plain_per_root(erosion, landscape), width = radius * size;
        least = MIN(least, root * root / RUNOFF_MAX);
        if (troughs->width > width) {
            double share = width * width / (troughs->width * troughs->width);
            least = MIN(least, MAX(troughs->half_grown * share, troughs->head) / (size * size));
        }
    }
    return 0.99 * least; /* so that rounding leaves none out */
}
