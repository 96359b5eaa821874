/* A table of parameters with a value for each: read from arguments, hashed, and described.
 *
 * The code that declares a table indexes the values with its own enum. Settings are plain values,
 * except that text is borrowed from the args that it was read from.
 */
#pragma once

#include "base/key.h"
#include "params/args.h"
#include "params/param.h"

enum { SETTINGS_MAX = 12 };

struct param_table {
    const struct param *params;
    size_t count;
};

#define PARAM_TABLE(array)                                                                         \
    { array, COUNT(array) }

struct settings {
    const struct param_table *table;
    struct value values[SETTINGS_MAX];
};

const struct param *param_table_find(const struct param_table *table, const char *name);

/* Takes the table's arguments out of `args`, and gives the rest of the table its defaults. */
bool settings_read(struct settings *settings, const struct param_table *table, struct args *args,
                   struct error *error);

static inline double settings_number(const struct settings *settings, int index) {
    return settings->values[index].number;
}

static inline int settings_word(const struct settings *settings, int index) {
    return settings->values[index].word;
}

/* Supplies a default that depends on other values, and returns the value in force. */
double settings_derive(struct settings *settings, int index, double fallback);

/* Of two parameters that say the same thing, keeps the one from the earlier layer. Giving both in
 * one layer is an error. */
bool settings_either(struct settings *settings, int one, int other, struct error *error);

/* Adds every value but text to a key. */
void settings_add_to_key(const struct settings *settings, struct key_draft *key);

/* Puts every value but text into an object, as json_put() does. */
void settings_add_to_json(const struct settings *settings, json_t **object);

json_t *value_to_json(const struct param *param, const struct value *value);
