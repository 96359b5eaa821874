/* The Window group of parameters: which ground a request covers.
 *
 * It starts zeroed, and its owner clears its settings.
 */
#pragma once

#include "terrain/landmark.h"

enum {
    PLACE_X,
    PLACE_Y,
    PLACE_WIDTH,
    PLACE_HEIGHT,
    PLACE_SPACING,
    PLACE_SPAN,
    PLACE_CENTER,
    PLACE_NTH,
    PLACE_LNGLAT
};

extern const struct param_table placement_params;

/* `size`, which only tiles have. */
extern const struct param_table tile_params;

struct tile {
    int64_t zoom, x, y;
};

struct placement {
    struct settings settings;
    struct window window;
    enum landmark landmark; /* what the window is still to be centred on */
    bool from_a_point;      /* x and y are the window's middle */
    bool is_indivisible;    /* its result is not the same as those of its parts, side by side */
};

/* Reads and checks the group, but does not yet work out a window. */
bool placement_read(struct placement *placement, const struct world *world, struct args *args,
                    struct error *error);

static inline int placement_nth(const struct placement *placement) {
    return (int)settings_number(&placement->settings, PLACE_NTH);
}

/* Makes x and y the middle of a window with a spacing of 1, for a view from one place. */
void placement_look_from(struct placement *placement);

enum { DATA_WIDTH = 1025, PICTURE_WIDTH = 1024 }; /* the defaults */

/* Works out the window from the group. */
bool placement_resolve(struct placement *placement, const struct world *world, int default_width,
                       int largest_side, struct error *error);

/* Refuses a single row or column. */
bool placement_require_area(const struct window *window, struct error *error);

/* Takes the window from a tile's place instead. An odd number of pixels runs from edge to edge. */
bool placement_tile(struct placement *placement, const struct world *world, struct tile tile,
                    int pixels, struct error *error);

/* The other way about. */
struct tile placement_tile_of(const struct window *window, const struct world *world);

/* Widens the window to so many that share `overlap` samples at their edges. A `center` stays in the
 * middle. */
bool placement_repeat(struct placement *placement, int columns, int rows, int overlap,
                      struct error *error);

/* Its window, moved to have this middle. */
struct window placement_around(const struct placement *placement, struct position centre);

void placement_add_to_key(const struct placement *placement, struct key_draft *key);

/* Whether some x and y give exactly this window. Near the edge of the world's reach none may. */
bool placement_can_state(const struct window *window);

/* Puts the parameters that give a part of its window into an object, as json_put() does. */
void placement_add_to_json(const struct placement *placement, struct window window,
                           json_t **object);
