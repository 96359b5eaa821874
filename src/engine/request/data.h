/* The Data group of parameters: what the samples of a heightmap mean. A plain value. */
#pragma once

#include "encode/format.h"
#include "terrain/world.h"

enum { DATA_LAYER, DATA_RANGE, DATA_FLIP, DATA_SEA, DATA_ENCODING };

extern const struct param_table data_params;

struct data {
    struct settings settings;
    enum layer layer;
    bool flip, flat_sea;
    bool fit; /* min and max are still to be measured */
    double min, max;
};

bool data_read(struct data *data, const struct world *world, struct args *args,
               struct error *error);

/* The format for a file extension, which for PNG depends on `encoding`. */
const struct format *data_format(struct data *data, const struct world *world,
                                 const char *extension, struct error *error);

/* Tiles must share one range, so they refuse `fit`, or drop it if it was inherited. */
bool data_forbid_fit(struct data *data, const struct world *world, struct error *error);

/* Raises the sea floor, if that was asked for. */
void data_adjust(const struct data *data, float *samples, size_t count);

void data_add_to_key(const struct data *data, struct key_draft *key);

/* Puts the resolved parameters into an object, as json_put() does. */
void data_add_to_json(const struct data *data, const struct format *format, json_t **object);
