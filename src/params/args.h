/* Arguments: names and values as someone wrote them, before any table gives them meaning.
 *
 * Query strings, JSON bodies, flags and config files all end up here, so one set of rules reads
 * them all. Arguments come in tiers: those added after args_next_tier() are inherited, and fill
 * in only what the earlier tiers left out.
 *
 * An args holds a reference to each value. It belongs to one thread.
 */
#pragma once

#include <jansson.h>

#include "base/blob.h"
#include "base/error.h"

enum { ARGS_MAX = 96, ARG_NAME_MAX = 48 };

struct arg {
    char name[ARG_NAME_MAX];
    json_t *value; /* strings are trimmed; null stands for the default */
    int tier;      /* 0 for the request's own */
    bool used;
};

/* Starts zeroed. */
struct args {
    size_t count;
    int tier;
    /* The request's own names that start with _, as a query that starts with &. May be NULL. */
    struct blob *passed_on;
    struct arg items[ARGS_MAX];
};

void args_clear(struct args *args);
void args_next_tier(struct args *args);

bool args_add_text(struct args *args, const char *name, const char *text, struct error *error);
bool args_add_object(struct args *args, json_t *object, struct error *error);

/* Adds a URL's query string, without its question mark. */
bool args_add_query(struct args *args, const char *query, struct error *error);

/* Adds the query of "/path?query", and returns the decoded path for the caller to free. Or NULL. */
char *args_add_target(struct args *args, const char *target, struct error *error);

/* Replaces whatever was given for a name. */
bool args_force(struct args *args, const char *name, const char *text, struct error *error);

/* Whether an argument has a value that nothing has taken yet. */
bool args_waiting(struct args *args, const char *name);

/* Refuses any argument that nothing has taken. `rule` says what would be right. */
bool args_expect_none(const struct args *args, const char *rule, struct error *error);

/* Marks an argument as used and returns it. NULL if it is absent or null. */
const struct arg *args_take(struct args *args, const char *name);

/* The same where text is wanted: a whole JSON number becomes its digits. */
const struct arg *args_take_text(struct args *args, const char *name);
