/* A parameter, declared once beside the code that uses it, and the reading of one value.
 *
 * Declarations are constant. Parsing, checking, cache keys and the catalog all come from them.
 */
#pragma once

#include <jansson.h>

#include "base/error.h"

enum param_type {
    PARAM_NUMBER,
    PARAM_INTEGER,
    PARAM_SIZE, /* bytes, with an optional K, M, G or T */
    PARAM_BOOLEAN,
    PARAM_PAIR, /* "A,B" or [A, B] */
    PARAM_TEXT, /* of at most `max` bytes */
    PARAM_CHOICE,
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

    const char *description;
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { NO_WORD = -1, NOT_GIVEN = -1 };

struct value {
    double number; /* also a boolean's 0 or 1, and the first of a pair */
    double second;
    const char *text; /* borrowed from the JSON value that was read */
    int word;         /* which word was chosen, or NO_WORD */
    int layer;        /* the layer of the argument, or NOT_GIVEN */
};

static inline bool value_given(const struct value *value) {
    return value->layer != NOT_GIVEN;
}

/* Whether the request itself says so, and not a preset or a batch's defaults. */
static inline bool value_own(const struct value *value) {
    return value->layer == 0;
}

const char *param_word(const struct param *param, size_t index);

/* Reads and checks one value. A PARAM_TEXT must be a JSON string by then. */
bool param_parse(const struct param *param, const json_t *input, struct value *value,
                 struct error *error);

struct value param_default(const struct param *param);

/* Says what the parameter accepts: "auto or a whole number from 1 to 24". */
void param_expectation(const struct param *param, char *out, size_t size);

/* Reads a decimal number that fills `text`, apart from spaces around it. */
bool parse_number(const char *text, size_t length, double *number);
