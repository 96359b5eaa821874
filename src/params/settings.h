/* A table of parameters with a value for each: read from arguments, keyed, and described.
 *
 * The code that declares a table indexes the values with its own enum. Settings start zeroed, and
 * own their values until settings_clear(), so they outlive the arguments that they were read from.
 */
#pragma once

#include "params/args.h"
#include "params/value.h"

enum { SETTINGS_MAX = 12 };

struct settings {
    const struct param_table *table; /* NULL while there are none */
    struct value values[SETTINGS_MAX];
};

/* Takes the table's arguments out of `args`, and gives the rest of the table its defaults. It
 * replaces any values from before. The caller clears them, even after a failure. */
bool settings_read(struct settings *settings, const struct param_table *table, struct args *args,
                   struct error *error);

void settings_clear(struct settings *settings);

static inline double settings_number(const struct settings *settings, int index) {
    return settings->values[index].number;
}

static inline int settings_word(const struct settings *settings, int index) {
    return settings->values[index].word;
}

/* Supplies a default that depends on other values, and returns the value in force. */
double settings_derive(struct settings *settings, int index, double fallback);

/* Drops what was given for a parameter whose default is no text, blob or list. */
void settings_reset(struct settings *settings, int index);

/* Of two parameters that say the same thing, keeps the one from the earlier tier. Giving both in
 * one tier is an error. */
bool settings_either(struct settings *settings, int one, int other, struct error *error);

/* About the bytes of memory that its values own. */
size_t settings_size(const struct settings *settings);

void settings_add_to_key(const struct settings *settings, struct key_draft *key);

/* Puts every value that there is into an object, as json_put() does. */
void settings_add_to_json(const struct settings *settings, json_t **object);
