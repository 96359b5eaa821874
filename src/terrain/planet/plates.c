#include "terrain/planet/plates.h"

#include "base/util.h"
#include "terrain/exact.h"
#include "terrain/random.h"

#define RADIUS_KM 6371.0F

/* A band along a border, in km from it. The upper plate's side is above 0. */
struct band {
    float middle, reach;
};

static const struct {
    struct band range, plateau, trench, arc, behind_arc, stretch, rift, ridge;
} bands = {
    .range = {150, 360},
    .plateau = {600, 560},
    .trench = {-300, 260},
    .arc = {280, 240},
    .behind_arc = {950, 600},
    .stretch = {0, 750},
    .rift = {0, 210},
    .ridge = {0, 1900},
};

static const struct {
    int tries;        /* for each site, of which the farthest from the rest is taken */
    float continents; /* the share of the plates that are */
    float slow, fast; /* the speeds of meeting or parting over which a border comes to life */
    float junction;   /* radians over which a border ends, where a third plate begins */
    float margin;     /* and over which one plate's buoyancy becomes the next's */
} drift = {
    .tries = 3,
    .continents = 0.45F,
    .slow = 0.05F,
    .fast = 0.9F,
    .junction = 0.08F,
    .margin = 0.07F,
};

static struct vector3 random_direction(uint64_t seed) {
    double up = 2 * random_fraction(seed, 0) - 1, out = sqrt(1 - up * up);
    struct direction turn = exact_turn(random_fraction(seed, 1));
    return (struct vector3){(float)(out * turn.x), (float)(out * turn.y), (float)up};
}

/* Don Mitchell's best candidate, so that no plate is a sliver. */
static struct vector3 roomy_site(const struct plate *others, int count, uint64_t seed) {
    struct vector3 best = {0};
    float least = INFINITY;
    for (int try = 0; try < drift.tries; try++) {
        struct vector3 site = random_direction(random_branch(seed, try));
        float nearness = -1;
        for (int i = 0; i < count; i++)
            nearness = MAX(nearness, dot3(site, others[i].site));
        best = nearness < least ? site : best;
        least = MIN(least, nearness);
    }
    return best;
}

struct plates plates_of(uint64_t seed) {
    struct plates plates;
    for (int i = 0; i < PLATE_COUNT; i++) {
        uint64_t own = random_branch(seed, i);
        float size = 0.5F + 0.5F * (float)random_fraction(own, -2);
        plates.items[i] = (struct plate){roomy_site(plates.items, i, own),
                                         random_direction(random_branch(own, -1)),
                                         (float)i < drift.continents * PLATE_COUNT ? size : -size};
    }
    return plates;
}

static float within(struct band band, float km) {
    float off = (km - band.middle) / band.reach, inside = MAX(1 - off * off, 0.0F);
    return inside * inside;
}

static float alive(float speed) {
    return CLAMP((speed - drift.slow) / (drift.fast - drift.slow), 0.0F, 1.0F);
}

static void add_border(const struct plate *one, const struct plate *other, struct vector3 point,
                       float weight, struct tectonics *sum) {
    const struct plate *upper = one->buoyancy > other->buoyancy ? one : other,
                       *lower = upper == one ? other : one;
    struct vector3 normal = unit3(less3(upper->site, lower->site));
    float km = dot3(point, normal) * RADIUS_KM;
    float speed = dot3(cross3(less3(lower->spin, upper->spin), point), normal);
    float meeting = weight * alive(speed), parting = weight * alive(-speed);
    float diving = lower->buoyancy < 0 ? meeting : 0;
    sum->range += upper->buoyancy > 0 ? meeting * within(bands.range, km) : 0;
    sum->plateau += (meeting - diving) * within(bands.plateau, km);
    sum->trench += diving * within(bands.trench, km);
    sum->arc += diving * within(bands.arc, km);
    sum->stretch += parting * within(bands.stretch, km) + diving * within(bands.behind_arc, km);
    sum->rift += parting * within(bands.rift, km);
    sum->ridge += parting * within(bands.ridge, km);
}

enum { NEAREST = 4 };

struct neighbour {
    const struct plate *plate;
    float nearness;
};

static void find_nearest(const struct plates *plates, struct vector3 point,
                         struct neighbour nearest[NEAREST]) {
    for (int i = 0; i < NEAREST; i++)
        nearest[i] = (struct neighbour){plates->items, -2};
    for (const struct plate *plate = plates->items; plate < plates->items + PLATE_COUNT; plate++) {
        struct neighbour next = {plate, dot3(point, plate->site)};
        int place = NEAREST;
        for (; place > 0 && nearest[place - 1].nearness < next.nearness; place--)
            if (place < NEAREST)
                nearest[place] = nearest[place - 1];
        if (place < NEAREST)
            nearest[place] = next;
    }
}

/* A border counts while its two plates are nearer than any third. */
static float border_weight(const struct neighbour nearest[NEAREST], int first, int second) {
    int third = first > 0 ? 0 : second > 1 ? 1 : 2;
    float lead = nearest[second].nearness - nearest[third].nearness;
    return CLAMP(0.5F + lead / drift.junction, 0.0F, 1.0F);
}

struct tectonics plates_at(const struct plates *plates, struct vector3 point) {
    struct neighbour nearest[NEAREST];
    struct tectonics sum = {.across = 1};
    float weights = 0;
    find_nearest(plates, point, nearest);
    for (int second = 0; second < NEAREST; second++) {
        const struct plate *plate = nearest[second].plate;
        float behind = nearest[0].nearness - nearest[second].nearness;
        float near = MAX(1 - behind / drift.margin, 0.0F);
        sum.buoyancy += near * near * plate->buoyancy;
        weights += near * near;
        for (int first = 0; first < second; first++) {
            float weight = border_weight(nearest, first, second);
            if (weight > 0)
                add_border(nearest[first].plate, plate, point, weight, &sum);
        }
        if (second > 0)
            sum.across =
                MIN(sum.across, dot3(point, unit3(less3(nearest[0].plate->site, plate->site))));
    }
    sum.buoyancy /= weights;
    return sum;
}
