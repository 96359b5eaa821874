/* A parameter, declared once beside the code that uses it.
 *
 * Declarations are constant. Parsing, checking, cache keys and the catalog all come from them.
 */
#pragma once

#include <stddef.h>

#include "base/util.h"

enum param_type {
    PARAM_NUMBER,
    PARAM_INTEGER,
    PARAM_SIZE, /* bytes, with an optional K, M, G or T */
    PARAM_BOOLEAN,
    PARAM_PAIR, /* "A,B" or [A, B] */
    PARAM_CHOICE,
    PARAM_TEXT,   /* of at most `max` bytes */
    PARAM_BLOB,   /* "" for none, a data: URL in base64 or the name of a held file, of at most `max`
                     bytes */
    PARAM_RECORD, /* a JSON object of `members`, as the item of a list */
    PARAM_LIST,   /* of `min` to `max` items: a JSON array or its text, or for choices "A,B,C" */
};

struct param;

struct param_table {
    const struct param *params;
    size_t count;
};

struct param {
    const char *name;
    enum param_type type;
    const char *fallback; /* the default, as a user would type it; NULL if the owner derives it */
    double min, max;

    /* The choices, ending in NULL. Numbers and pairs may accept words as well. */
    const char *const *words;
    /* Instead of `words`, for choices that are the names in a list. NULL past the last. */
    const char *(*word_at)(size_t index);

    const double *only; /* if just some numbers in the range will do: those, ending in 0 */

    const struct param *item; /* of a list */
    const char *example;      /* of a list, for messages */

    struct param_table members; /* of a record */

    const char *description;
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define PARAM_TABLE(array)                                                                         \
    { array, COUNT(array) }

/* NULL past the last. */
const char *param_word(const struct param *param, size_t index);

/* Which of its words some text is, as text_same_name() compares them. -1 for none. */
int param_word_index(const struct param *param, const char *text);

/* Says what the parameter accepts: "auto or a whole number from 1 to 24". */
void param_expectation(const struct param *param, char *out, size_t size);

const struct param *param_table_find(const struct param_table *table, const char *name);
