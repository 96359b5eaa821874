#include "terrain/planet/latitude.h"

#include <math.h>

#include "base/util.h"

#define LOG2_E 1.44269504088896340736

/* A fit to the Earth's means, in powers of the latitude's sine. */
static const struct {
    double equator, second, sixth;
} warmth = {
    .equator = 27,
    .second = -22,
    .sixth = -26,
};

/* At even steps of that sine. It is wet at the equator, dry under the trade winds, wet again in the
 * westerlies, and dry at the poles. */
static const double rains[] = {1.6, 1.45, 1.0, 0.48, 0.3, 0.42, 0.8, 1.1, 1.2, 1.15, 0.85};

struct direction latitude_at(double south) {
    double stretched = exact_exp2(LOG2_E * PI * (1 - 2 * south)), sum = stretched + 1 / stretched;
    return (struct direction){2 / sum, (stretched - 1 / stretched) / sum};
}

double latitude_south(double degrees) {
    struct direction latitude = exact_turn(degrees / 360);
    return 0.5 - exact_log2((1 + latitude.y) / latitude.x) / (LOG2_E * 2 * PI);
}

double latitude_temperature(double south) {
    double sine = latitude_at(south).y, squared = sine * sine;
    return warmth.equator + squared * (warmth.second + warmth.sixth * squared * squared);
}

double latitude_rain(double south) {
    size_t last = COUNT(rains) - 1;
    double place = fabs(latitude_at(south).y) * (double)last;
    size_t below = MIN((size_t)place, last - 1);
    return rains[below] + (place - (double)below) * (rains[below + 1] - rains[below]);
}
