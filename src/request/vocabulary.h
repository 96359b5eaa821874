/* Every parameter that any request takes, for describing them, and for explaining those that do
 * not fit.
 *
 * Stateless.
 */
#pragma once

#include "render/picture.h"
#include "request/extras.h"
#include "terrain/world.h"

enum group {
    GROUP_WORLD = 1 << 0,
    GROUP_WINDOW = 1 << 1,
    GROUP_DATA = 1 << 2,
    GROUP_PICTURE = 1 << 3,
    GROUP_TILE = 1 << 4,
    GROUP_ENTRY = 1 << 5,
    GROUP_POINT = 1 << 6,
    GROUP_QUALITY = 1 << 7,
    GROUP_FEATURES = 1 << 8,
    GROUP_MAP = 1 << 9,
    GROUP_MESH = 1 << 10,
    GROUP_KIT = 1 << 11,
    /* Those that every request reads, whether or not it has a use for them. */
    GROUPS_COMMON = GROUP_WORLD | GROUP_WINDOW | GROUP_DATA | GROUP_PICTURE,
};

/* A table of parameters, and when it applies. */
struct home {
    const struct param_table *table;
    enum group group;
    const char *title; /* of the group; NULL for the table of one choice */
    const char *kind;  /* then "algorithm", "style" or "view" */
    const char *name;  /* of that choice, or of the only routes that take the group */
};

/* Its table is NULL past the last. */
struct home vocabulary_at(size_t index);

/* Refuses a name that no request takes, and suggests the nearest that one does. */
bool vocabulary_check(const struct args *args, struct error *error);

/* Says where a known name belongs, since it is not meant for this request. Returns false. */
bool vocabulary_misplaced(const char *name, const struct world *world,
                          const struct picture *picture, struct error *error);

/* The first parameter of that name, or NULL. */
const struct param *vocabulary_find(const char *name);
