/* A route, a path that matches one, and a call of it. Plain values. */
#pragma once

#include "outputs/files.h"
#include "outputs/recipe.h"

struct call;

struct route {
    const char *path, *summary;
    const char *label;  /* in the metrics; several routes may share one */
    unsigned groups;    /* of the parameters that it documents */
    bool takes_entries; /* those are for each entry of a list, so it needs a body */
    bool is_tile;
    bool is_slow; /* even a short call may take milliseconds to plan */

    unsigned contents;           /* it has an extension for each format that holds any of these */
    const char *extension;       /* the default; NULL if it has none */
    const struct output *output; /* of a file; NULL for tiles, and for other routes */

    /* Checks a call in full, without generating anything. */
    const struct plan *(*plan)(const struct call *call, struct error *error);
};

/* Some routes. A route's path is NULL past the last. */
typedef struct route route_list(size_t index);

struct path {
    struct route route;
    struct target target; /* its format is NULL for a route with no extensions */
};

struct call {
    const struct policy *policy;
    route_list *routes; /* all that there are */
    struct path path;
    struct args *args;    /* may be cleared once there is a plan */
    const char *base_url; /* for documents that hold URLs; NULL if it is not known */
};

/* `text` is decoded and has no query. `lack` starts the message if no route matches. */
bool path_parse(struct path *path, route_list *routes, const char *text, const char *lack,
                struct error *error);

/* Refuses to put a path's result in a file whose extension names another format. */
bool path_check_file_name(const struct path *path, const char *name, struct error *error);
