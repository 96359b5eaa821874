#include "request/placement.h"

#include "base/json.h"
#include "base/mercator.h"
#include "base/text.h"
#include "terrain/planet/latitude.h"

/* A window may start at the edge of the world's reach, and run on from there. */
#define FARTHEST (2 * WINDOW_REACH)

static const struct param params[] = {
    [PLACE_X] = {"x", PARAM_NUMBER, "0", -WINDOW_REACH, WINDOW_REACH,
                 .description = "Metres east of the origin, of the first column."},
    [PLACE_Y] = {"y", PARAM_NUMBER, "0", -WINDOW_REACH, WINDOW_REACH,
                 .description = "Metres south of the origin, of the first row."},
    [PLACE_WIDTH] = {"width", PARAM_INTEGER, NULL, 1, 16385,
                     .description = "Columns. Defaults to 1025 for data and 1024 for pictures."},
    [PLACE_HEIGHT] = {"height", PARAM_INTEGER, NULL, 1, 16385,
                      .description = "Rows. Defaults to width."},
    [PLACE_SPACING] = {"spacing", PARAM_NUMBER, NULL, WINDOW_MIN_SPACING, WINDOW_MAX_SPACING,
                       .description = "Metres between samples. Defaults to extent / (width - 1), "
                                      "and to 1 for points."},
    [PLACE_SPAN] = {"span", PARAM_NUMBER, NULL, WINDOW_MIN_SPACING, WINDOW_REACH,
                    .description = "Instead of spacing: metres from the first column to the last."},
    [PLACE_CENTER] =
        {"center", PARAM_PAIR, NULL, -WINDOW_REACH, WINDOW_REACH, .word_at = landmark_name_at,
         .description =
             "Instead of x and y: the middle of the window as X,Y, or a kind of place to find. Any "
             "world has mountains, coast, plains and land. The rest need an eroded one."},
    [PLACE_NTH] = {"nth", PARAM_INTEGER, "1", 1, 1000000,
                   .description =
                       "Which place of the kind that center names. Each number gives another."},
    [PLACE_LNGLAT] = {"lnglat", PARAM_PAIR, NULL, -360, 360,
                      .description =
                          "Instead of center: LNG,LAT in degrees, as a web map counts them."},
};

const struct param_table placement_params = PARAM_TABLE(params);

static const struct param size_param[] = {
    {"size", PARAM_INTEGER, "256", 256, 513, .only = (const double[]){256, 257, 512, 513, 0},
     .description = "Pixels along a tile's side, before any @2x. Data at 257 or 513 runs from edge "
                    "to edge, and shares those samples with its neighbours."},
};

const struct param_table tile_params = PARAM_TABLE(size_param);

/* It becomes the center, so nothing else need know of it. */
static bool read_lnglat(struct settings *settings, double extent, struct error *error) {
    struct value degrees = settings->values[PLACE_LNGLAT];
    if (!value_given(&degrees))
        return true;
    if (fabs(degrees.second) > LATITUDE_MAX)
        return error_invalid(
            error, "lnglat",
            "a web map's latitudes end at %.2f, and lnglat has %s; give the longitude first",
            LATITUDE_MAX, numeral(degrees.second).text);
    degrees.number = mercator_east(degrees.number) * extent;
    degrees.second = latitude_south(degrees.second) * extent;
    settings->values[PLACE_CENTER] = degrees;
    settings_reset(settings, PLACE_LNGLAT);
    return true;
}

static bool check_nth(const struct settings *settings, struct error *error) {
    return !value_own(&settings->values[PLACE_NTH]) || settings_number(settings, PLACE_NTH) == 1 ||
           settings_word(settings, PLACE_CENTER) != NO_WORD ||
           error_invalid(error, "nth", "nth needs a kind of place, such as center=mountains");
}

bool placement_read(struct placement *placement, const struct world *world, struct args *args,
                    struct error *error) {
    static const int rivals[][2] = {{PLACE_SPACING, PLACE_SPAN}, {PLACE_X, PLACE_CENTER},
                                    {PLACE_Y, PLACE_CENTER},     {PLACE_X, PLACE_LNGLAT},
                                    {PLACE_Y, PLACE_LNGLAT},     {PLACE_CENTER, PLACE_LNGLAT}};
    struct settings *settings = &placement->settings;
    placement->landmark = LANDMARK_NONE;
    bool is_read = settings_read(settings, &placement_params, args, error);
    for (size_t i = 0; i < COUNT(rivals); i++)
        is_read = is_read && settings_either(settings, rivals[i][0], rivals[i][1], error);
    return is_read && read_lnglat(settings, world->extent, error) && check_nth(settings, error);
}

void placement_look_from(struct placement *placement) {
    struct value *values = placement->settings.values;
    if (!value_given(&values[PLACE_CENTER]))
        values[PLACE_CENTER] =
            (struct value){values[PLACE_X].number, values[PLACE_Y].number, .word = NO_WORD};
    values[PLACE_SPACING] = (struct value){1, .word = NO_WORD};
    placement->from_a_point = true;
}

static bool read_side(struct settings *settings, int index, double fallback, int largest, int *side,
                      struct error *error) {
    *side = (int)settings_derive(settings, index, fallback);
    return *side <= largest ||
           error_invalid(error, params[index].name, "%s must be at most %d here, not %d",
                         params[index].name, largest, *side);
}

static bool read_spacing(const struct settings *settings, double extent, int width, double *spacing,
                         struct error *error) {
    *spacing = settings_number(settings, PLACE_SPACING);
    if (value_given(&settings->values[PLACE_SPACING]))
        return true;
    if (width == 1)
        return error_invalid(error, "width",
                             "a width of 1 spans nothing; give spacing, and no span");
    bool has_span = value_given(&settings->values[PLACE_SPAN]);
    *spacing = (has_span ? settings_number(settings, PLACE_SPAN) : extent) / (width - 1);
    /* The slack is for spans such as 0.07 over 8 columns, which divide to just under 0.01. */
    if (*spacing >= WINDOW_MIN_SPACING * (1 - 1e-12) && *spacing <= WINDOW_MAX_SPACING)
        return true;
    return error_invalid(error, has_span ? "span" : "width",
                         "%s / (width - 1) is a spacing of %g m, which must be from %g to %g",
                         has_span ? "span" : "extent", *spacing, WINDOW_MIN_SPACING,
                         WINDOW_MAX_SPACING);
}

static bool check_reach(const struct window *window, struct error *error) {
    double x = MAX(-window_x(window, 0), window_x(window, window->width - 1));
    double y = MAX(-window_y(window, 0), window_y(window, window->height - 1));
    return MAX(x, y) <= FARTHEST ||
           error_invalid(error, "spacing",
                         "the window runs out to %g m, but worlds reach 2^40 m (%.2g); reduce "
                         "spacing or span",
                         MAX(x, y), WINDOW_REACH);
}

struct window placement_around(const struct placement *placement, struct position centre) {
    const struct window *window = &placement->window;
    return window_around(centre.x, centre.y, window->spacing, window->width, window->height);
}

static bool place(struct placement *placement, struct error *error) {
    const struct value *centre = &placement->settings.values[PLACE_CENTER];
    if (centre->word != NO_WORD)
        placement->landmark = (enum landmark)centre->word;
    if (value_given(centre))
        placement->window =
            placement_around(placement, (struct position){centre->number, centre->second});
    return check_reach(&placement->window, error);
}

bool placement_resolve(struct placement *placement, const struct world *world, int default_width,
                       int largest_side, struct error *error) {
    struct settings *settings = &placement->settings;
    int width, height;
    double spacing;
    if (!read_side(settings, PLACE_WIDTH, default_width, largest_side, &width, error) ||
        !read_side(settings, PLACE_HEIGHT, width, largest_side, &height, error) ||
        !read_spacing(settings, world->extent, width, &spacing, error))
        return false;
    placement->window = window_at(settings_number(settings, PLACE_X),
                                  settings_number(settings, PLACE_Y), spacing, width, height);
    return place(placement, error);
}

bool placement_require_area(const struct window *window, struct error *error) {
    const char *name = params[window->width < 2 ? PLACE_WIDTH : PLACE_HEIGHT].name;
    return MIN(window->width, window->height) > 1 ||
           error_invalid(error, name, "%s must be at least 2 here", name);
}

bool placement_tile(struct placement *placement, const struct world *world, struct tile tile,
                    int pixels, struct error *error) {
    int deepest = world_deepest_zoom(world);
    if (tile.zoom < 0 || tile.zoom > deepest)
        return error_set(error, ERROR_NOT_FOUND,
                         "this world's zooms run from 0 to %d, where a pixel is about 1 cm",
                         deepest);
    double side = ldexp(world->extent, -(int)tile.zoom);
    if (MAX(fabs((double)tile.x), fabs((double)tile.y)) * side > WINDOW_REACH)
        return error_set(error, ERROR_NOT_FOUND, "that tile is more than 2^40 m from the origin");
    int steps = pixels - pixels % 2;
    int64_t ticks = (int64_t)steps * WINDOW_TICKS, inset = steps == pixels ? WINDOW_TICKS / 2 : 0;
    placement->window = (struct window){tile.x * ticks + inset, tile.y * ticks + inset,
                                        side / steps, pixels, pixels};
    return true;
}

struct tile placement_tile_of(const struct window *window, const struct world *world) {
    int64_t steps = window->width - window->width % 2, ticks = steps * WINDOW_TICKS;
    int64_t inset = steps == window->width ? WINDOW_TICKS / 2 : 0;
    return (struct tile){lround(log2(world->extent / (window->spacing * (double)steps))),
                         (window->x_ticks - inset) / ticks, (window->y_ticks - inset) / ticks};
}

bool placement_repeat(struct placement *placement, int columns, int rows, int overlap,
                      struct error *error) {
    placement->window.width = (placement->window.width - overlap) * columns + overlap;
    placement->window.height = (placement->window.height - overlap) * rows + overlap;
    return place(placement, error);
}

void placement_add_to_key(const struct placement *placement, struct key_draft *key) {
    const struct window *window = &placement->window;
    key_add_integer(key, window->x_ticks);
    key_add_integer(key, window->y_ticks);
    key_add_number(key, window->spacing);
    key_add_integer(key, window->width);
    key_add_integer(key, window->height);
    key_add_integer(key, placement->landmark);
    key_add_integer(key, placement->landmark == LANDMARK_NONE ? 1 : placement_nth(placement));
}

static bool can_state(double metres, int64_t ticks, double spacing) {
    return fabs(metres) <= WINDOW_REACH && window_at(metres, 0, spacing, 1, 1).x_ticks == ticks;
}

bool placement_can_state(const struct window *window) {
    return can_state(window_x(window, 0), window->x_ticks, window->spacing) &&
           can_state(window_y(window, 0), window->y_ticks, window->spacing);
}

void placement_add_to_json(const struct placement *placement, struct window window,
                           json_t **object) {
    const struct value *given = placement->settings.values;
    if (placement->from_a_point) {
        window.x_ticks += (window.width - 1) * (WINDOW_TICKS / 2);
        window.y_ticks += (window.height - 1) * (WINDOW_TICKS / 2);
    }
    double values[] = {
        [PLACE_X] = window_x(&window, 0), [PLACE_Y] = window_y(&window, 0),
        [PLACE_WIDTH] = window.width,     [PLACE_HEIGHT] = window.height,
        [PLACE_SPACING] = window.spacing,
    };
    /* Otherwise it is the whole window, and what was given for that makes it again. */
    bool is_stated = placement_can_state(&window),
         by_centre = !is_stated && value_given(&given[PLACE_CENTER]);
    if (by_centre)
        json_put(object, params[PLACE_CENTER].name,
                 value_to_json(&params[PLACE_CENTER], &given[PLACE_CENTER]));
    for (size_t i = by_centre ? PLACE_WIDTH : 0; i < COUNT(values); i++)
        json_put(object, params[i].name,
                 json_from_number(is_stated || i >= PLACE_WIDTH ? values[i] : given[i].number));
}
