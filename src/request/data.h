/* The Data group of parameters: which samples a request is for, and what they stand for.
 *
 * It starts zeroed, and owns its settings until data_clear().
 */
#pragma once

#include "encode/format.h"
#include "encode/packing.h"
#include "terrain/layers.h"

enum { DATA_LAYER, DATA_RANGE, DATA_FLIP, DATA_SEA, DATA_ENCODING };

extern const struct param_table data_params;

/* Other groups have it too. */
enum { SEA_FLOOR, SEA_FLAT };

#define SEA_PARAM                                                                                  \
    "sea", PARAM_CHOICE, "floor",                                                                  \
        .words = WORDS("floor", "flat"),                                                           \
        .description = "The floors of the sea, lakes and rivers, or their surface."

struct data {
    struct settings settings;
    int bands; /* one for each layer, in the order that they were asked for */
    enum layer layers[BANDS_MAX];
    struct interval ranges[BANDS_MAX];
    bool fit; /* the ranges are still to be measured */
    bool flip, flat_sea;
    const struct packing *packing; /* once it is settled */
};

bool data_read(struct data *data, const struct world *world, struct args *args,
               struct error *error);
void data_clear(struct data *data);

/* Works out the ranges and the packing for a file, or refuses what its format cannot hold. */
bool data_settle(struct data *data, const struct world *world, const struct format *format,
                 bool is_tile, struct error *error);

/* For a file that is made from elevations but holds no samples: refuses what it cannot honour. */
bool data_check_unused(const struct data *data, const struct format *format, struct error *error);

/* The least spacing at which its elevations show no terraces. 0 for other layers, and for floats.
 */
double data_finest_spacing(const struct data *data);

/* The field of its layers over a window, with no samples yet. */
struct field data_field(const struct data *data, const struct window *window);

/* Replaces `range=fit` among some parameters with what was measured, as json_put() does. */
void data_put_fit(const struct data *data, const struct interval *ranges, json_t **parameters);
