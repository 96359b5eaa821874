/* The Window group of parameters: which ground a request covers. A plain value. */
#pragma once

#include "engine/request/route.h"
#include "terrain/landmark.h"

enum { FRAME_X, FRAME_Y, FRAME_WIDTH, FRAME_HEIGHT, FRAME_SPACING, FRAME_SPAN, FRAME_CENTER };

extern const struct param_table frame_params;

/* `size`, which only tiles have. */
extern const struct param_table tile_params;

struct frame {
    struct settings settings;
    struct window window;
    enum landmark landmark; /* what the window is still to be centred on */
};

/* Reads and checks the group, but does not yet work out a window. */
bool frame_read(struct frame *frame, struct args *args, struct error *error);

/* Makes x and y the middle of a window with a spacing of 1, for a view from one place. */
void frame_look_from(struct frame *frame);

/* Works out the window from the group. */
bool frame_resolve(struct frame *frame, const struct world *world, int default_width,
                   int largest_side, struct error *error);

/* Takes the window from a tile's place instead. */
bool frame_tile(struct frame *frame, const struct world *world, struct tile tile, int pixels,
                struct error *error);

/* Widens the window to so many that share their edges. A `center` stays in the middle. */
bool frame_repeat(struct frame *frame, int columns, int rows, struct error *error);

void frame_centre_on(struct frame *frame, struct position centre);
void frame_add_to_key(const struct frame *frame, struct key_draft *key);

/* Puts the parameters that give this window into an object, as json_put() does. */
void window_add_to_json(const struct window *window, json_t **object);
