/* The `region` algorithm: a game level or a county. Its shape is country.c's or the user's own
 * base, guide/ gives that its valleys, and eroded/ does the rest. */
#include "base/text.h"
#include "terrain/eroded/eroded.h"
#include "terrain/guide/guide.h"
#include "terrain/random.h"
#include "terrain/region/base.h"
#include "terrain/region/country.h"
#include "terrain/region/fidelity.h"
#include "terrain/region/png_heights.h"

enum { LAND, LANDSCAPE, WIND_ANGLE, RAININESS, LAKES, GUIDE, BASE, BASE_RANGE };

static const struct param params[] = {
    [LAND] = {"land", PARAM_NUMBER, "1", 0.1, 1,
              .description =
                  "About the share of the square that is land. Below 1, it has a coast."},
    [LANDSCAPE] =
        {LANDSCAPE_PARAM,
         .description =
             "Makes all the land one kind. With auto, plains rise through hills to mountains."},
    [WIND_ANGLE] = {WIND_ANGLE_PARAM},
    [RAININESS] = {RAININESS_PARAM},
    [LAKES] = {"lakes", PARAM_NUMBER, NULL, 0, 4,
               .description = "How many lakes there are. The default is 1, or with a base 0."},
    [GUIDE] = {GUIDE_PARAM},
    [BASE] = {"base", PARAM_BLOB, "", .max = PNG_HEIGHTS_BYTES_MAX,
              .description = "Your own heightmap of the square: a PNG as a data: URL, or on the "
                             "command line or in a preset @FILE."},
    [BASE_RANGE] = {"base_range", PARAM_PAIR, "auto", -ELEVATION_MAX / 2, ELEVATION_MAX / 2,
                    WORDS("auto"),
                    .description = "The metres of the base's black and white. With auto, from the "
                                   "sea to a height that suits the extent."},
};

enum { ROOT_SIDE = 512, SHEET_SIDE = 128 };

/* In metres. */
static const struct {
    double full;  /* the extent from which landscapes have their real size; below it, they shrink
                     with its root */
    double depth; /* of the sea by default, at that size */
    double white; /* of a base by default, as a share of max_elevation's */
} sizes = {
    .full = 40000,
    .depth = 400,
    .white = 0.5,
};

/* The default range leaves this many times the room that its heights need. */
static const struct {
    double natural, given;
    double widest;      /* multiplies the first, at most */
    double least, most; /* metres at full size */
} headroom = {
    .natural = 2.2,
    .given = 1.3,
    .widest = 2.6,
    .least = 1700,
    .most = 8000,
};

static double scale_of(const struct world *world) {
    return MIN(sqrt(world->extent / sizes.full), 1);
}

static struct country country_of(const struct world *world) {
    return (struct country){settings_number(&world->own, LAND),
                            (enum landscape)settings_word(&world->own, LANDSCAPE)};
}

/* A wider region has more levels of hillsides, which add up. */
static double room_for(const struct world *world, double height) {
    double levels = MIN(1 + world->extent / sizes.full, headroom.widest);
    return ceil(scale_of(world) *
                MAX(MIN(headroom.natural * levels * height, headroom.most), headroom.least));
}

static double natural_max(const struct world *world) {
    return room_for(world, country_height(country_of(world).chosen));
}

static struct base base_of(const struct world *world) {
    const struct value *png = &world->own.values[BASE], *range = &world->own.values[BASE_RANGE];
    bool is_auto = range->word != NO_WORD;
    return (struct base){png->bytes ? png : NULL, is_auto ? 0 : range->number,
                         is_auto ? sizes.white * natural_max(world) : range->second,
                         country_of(world).chosen};
}

static bool check_base(struct world *world, struct error *error) {
    struct base base = base_of(world);
    const struct value *range = &world->own.values[BASE_RANGE];
    if (!base.png)
        return range->word != NO_WORD || !value_own(range) ||
               error_invalid(error, "base_range",
                             "base_range needs a base; give one, or leave it out");
    if (base.white <= base.black)
        return error_invalid(error, "base_range",
                             "base_range must be MIN,MAX with MAX above MIN, such as 0,800");
    if (!png_heights_check(base.png, params[BASE].name, error))
        return false;
    world->unpacked = base.png->held ? 0 : png_heights_header(base.png).unpacked;
    return true;
}

/* Whatever a guide draws stays under the part of the range that is rounded off. */
static bool suit_range(struct world *world, double *min, double *max, struct error *error) {
    if (!check_base(world, error))
        return false;
    struct base base = base_of(world);
    double lowest = base.png ? base.black : 0,
           highest = MAX(base.png ? base.white : 0, guide_highest(&world->own.values[GUIDE]));
    double natural =
        MAX(natural_max(world), room_for(world, guide_grandest(&world->own.values[GUIDE])));
    *min = floor(MIN(-sizes.depth * scale_of(world), headroom.given * lowest));
    *max = MIN(MAX(natural, ceil(headroom.given * highest)), ELEVATION_MAX);
    settings_derive(&world->own, LAKES, !base.png);
    return true;
}

static bool settle(struct world *world, struct error *error) {
    struct base base = base_of(world);
    if (base.png &&
        (base.white > 0.95 * world->max_elevation || base.black < 0.95 * world->min_elevation))
        return error_invalid(error, "base_range",
                             "base_range must lie within 95%% of min_elevation and max_elevation, "
                             "which are %s and %s; widen those, or leave them out",
                             numeral(world->min_elevation).text,
                             numeral(world->max_elevation).text);
    return guide_settle(world, error);
}

static struct landform landform_of(const struct world *world);

static bool fill_shape(const struct world *world, const struct window *window,
                       const struct workspace *workspace, const struct land_shape *shape) {
    struct landform landform = landform_of(world);
    struct country country = country_of(world);
    country.land = base_of(world).png ? 1 : country.land;
    country_shape(&country, &landform, window, workspace->scratch, shape);
    return true;
}

static bool sculpt_base(const struct landform *landform, const struct workspace *workspace,
                        const struct level *level, struct marks *marks) {
    struct base base = base_of(landform->world);
    return (!landform_is_home(landform, level) ||
            base_lay(&base, landform, level, workspace->scratch)) &&
           guide_sculpt(landform, workspace, level, marks);
}

struct detailing {
    const struct landform *landform;
    struct scratch *scratch;
};

static struct blob *make_fine_detail(const void *context) {
    const struct detailing *detailing = context;
    struct base base = base_of(detailing->landform->world);
    return base_fine_detail(&base, detailing->landform, detailing->scratch);
}

static struct blob *fine_memo(const struct landform *landform, const struct workspace *workspace) {
    struct key key = KEY_WITHIN(&landform->world->key, "fine base", 0);
    return memo_get(workspace->memos, &key, MEMO_SLOW, make_fine_detail,
                    &(struct detailing){landform, workspace->scratch});
}

/* A landscape that is chosen brings its own climate. */
static void weather(const struct landform *landform, const struct level *level, float *moisture) {
    enum landscape chosen = country_of(landform->world).chosen;
    for (size_t i = 0; chosen != LANDSCAPE_COUNT && i < cells_count(level->cells); i++)
        moisture[i] *= (float)landscape_rows[chosen].wettest;
}

/* The least slope of a river in the root, and the most of a base's range that it may add up to. */
#define LEAST_SLOPE 0.0006
#define LEAST_SHARE 0.004

static double least_slope(const struct world *world) {
    struct base base = base_of(world);
    return base.png ? MIN(LEAST_SLOPE, LEAST_SHARE * (base.white - base.black) / world->extent)
                    : LEAST_SLOPE;
}

static struct landform landform_of(const struct world *world) {
    const struct value *png = base_of(world).png;
    int sheet = png ? base_side(png) : SHEET_SIDE, root_side = MIN(4 * sheet, ROOT_SIDE);
    double lakes = settings_number(&world->own, LAKES), scale = scale_of(world),
           cell = world->extent / sheet;
    double unit_slope = 1 / (png ? world->max_elevation : world->usual_max);
    return guide_landform((struct landform){
        .world = world,
        .root_side = root_side,
        .origin = (sheet - root_side) / 2,
        .rim = COUNTRY_RIM,
        .erosion = {.seed = random_branch(world->seed, -1),
                    .root_cell = cell,
                    .scale = scale,
                    .unit_slope = unit_slope,
                    .has_means = png != NULL,
                    .fine = {png ? base_fine_levels(png) : 0, sheet},
                    .patchiness = 0.1,
                    .shore_noise = 0.004,
                    .river_width = 0.0005 / (scale * scale),
                    .floodplain = MAX(scale * scale, 0.35),
                    .least_river = 1e6 * scale * scale,
                    .great_river = 5e9,
                    .tide = 2 * scale * unit_slope,
                    .lakes = 0.002 * lakes,
                    .wind = exact_from_bearing(settings_number(&world->own, WIND_ANGLE))},
        .climate = {.wetness = settings_number(&world->own, RAININESS),
                    .drying = 0.1,
                    .shadow = 0.25,
                    .weather = weather},
        .shelf = 0.085,
        .incision = country_of(world).chosen == LANDSCAPE_CANYONS ? 0.85 : 0,
        .largest_basin = INFINITY,
        .root_lakes = 0.003 * lakes,
        .root_lake_reach = 8,
        .least_fall = least_slope(world) * cell * unit_slope,
        .easel = {&world->own.values[GUIDE],
                  {0, 0, sheet, sheet},
                  .shore_slope = 1.4 / sheet,
                  .lowland = png ? NO_CEILING : 70 * scale * unit_slope,
                  .carving_levels = png ? 0 : 4,
                  .carves_all = !png,
                  .runs_on = true},
        .square_seconds = png ? 0.5 + 5e-8 * (double)png_heights_header(png).unpacked : 0.1,
        .shape = fill_shape,
        .sculpt = png ? sculpt_base : NULL,
        .correct = png ? fidelity_correct : NULL,
        .fine_memo = fine_memo,
    });
}

const struct algorithm region_algorithm = {
    .name = "region",
    .description =
        "A game level or a county of eroded land, from a seed, a sketch or your own heightmap.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .extent = 8192,
    .least_extent = 1000,
    .most_extent = 500000,
    .suit_range = suit_range,
    .settle = settle,
    .largest_basin = 12,
    ERODED_ALGORITHM(landform_of),
};
