/* One parameter's value, and its two lasting forms: in a key, and as JSON that reads back the same.
 *
 * Both forms cover every type, so no value can be left out of either. A value owns its text, bytes
 * or items. A copy of the struct only borrows them.
 */
#pragma once

#include <jansson.h>

#include "base/key.h"
#include "params/held.h"
#include "params/param.h"

enum { NO_WORD = -1, NOT_GIVEN = -1 };

struct value {
    double number; /* also a boolean's 0 or 1, and the first of a pair */
    double second;
    int word; /* which word was chosen, or NO_WORD */
    int tier; /* the tier of the argument, or NOT_GIVEN */

    union { /* NULL if there is none */
        char *text;
        unsigned char *bytes;
        struct value *items;
    };
    size_t count;           /* of the bytes or the items; a record has an item for each member */
    struct held_file *held; /* if a blob's bytes are borrowed from one */
};

/* What a parameter with no default has until it is given. */
#define VALUE_NONE ((struct value){.word = NO_WORD, .tier = NOT_GIVEN})

static inline bool value_given(const struct value *value) {
    return value->tier != NOT_GIVEN;
}

/* Whether the request itself says so, and not a preset or a batch's defaults. */
static inline bool value_own(const struct value *value) {
    return value->tier == 0;
}

/* Frees what it owns, and leaves VALUE_NONE. */
void value_clear(const struct param *param, struct value *value);

/* About the bytes of memory that it owns. */
size_t value_size(const struct param *param, const struct value *value);

void value_add_to_key(const struct param *param, const struct value *value, struct key_draft *key);

/* A new reference: JSON's null if there is no value, and NULL for lack of memory. */
json_t *value_to_json(const struct param *param, const struct value *value);
