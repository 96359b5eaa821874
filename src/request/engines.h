/* What each game engine takes: the one table that kits, the catalog, the viewer and the docs
 * follow. Constant. */
#pragma once

#include "base/samples.h"
#include "base/window.h"
#include "params/settings.h"

enum { KIT_ENGINE, KIT_SEA };
extern const struct param_table kit_params;

/* A kit's ground: its samples, and the elevations that 0 and 65535 stand for. */
struct engine_ground {
    struct window window;
    struct interval range;
};

struct game_engine {
    const char *name, *title;
    const int *sizes; /* the usual samples along a side, ending in 0 */
    int usual_size, largest_size;
    bool (*takes_size)(int samples);
    struct interval spacing; /* metres */
    double widest, tallest;
    int size_step; /* instead of takes_size(): it takes every multiple of this */
    bool is_square;

    bool south_first; /* are the rows of its heights */
    bool has_splats;  /* four weights to a file, and not one */
    bool has_mesh;
    const char *extension;  /* of its heights: a format of 16 bits */
    const char *convention; /* of its normals */

    const char *steps; /* to import it, as a list in Markdown */
    /* What to type, by the engine's own names. A new reference, or NULL. */
    json_t *(*numbers)(const struct engine_ground *ground);
    /* Where a place that is east, south and up of the first sample lies in the engine: for each of
     * its axes, the factors of those three and then an offset. */
    void (*axes)(const struct engine_ground *ground, double axes[3][4]);
};

/* NULL past the last. */
const struct game_engine *game_engine_at(size_t index);

/* Refuses a window that it would clamp or misread, and names the nearest that it takes. */
bool game_engine_check(const struct game_engine *engine, const struct window *window,
                       struct error *error);
