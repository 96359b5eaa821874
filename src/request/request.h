/* A request: the parameters of one file or of some points, read and checked.
 *
 * It starts zeroed, owns all its values until request_clear(), and is read-only once it is
 * finished. Its key and its JSON both come from every group that it still has then. The others are
 * wiped, so nothing that is left out of the key can reach a result.
 *
 * Two things may still be open, because they need terrain: a named `center`, and `range=fit`. A
 * job's survey finds those.
 */
#pragma once

#include "render/picture.h"
#include "request/data.h"
#include "request/placement.h"
#include "request/policy.h"
#include "request/vocabulary.h"

struct output;

struct request {
    struct world world;
    struct placement placement;
    struct data data;
    struct picture picture;
    struct settings route; /* what only its route takes: a tile's size, or the points */

    /* Of a file. */
    struct settings own; /* what only its output or its format takes */
    const struct output *output;
    const struct format *format;
    int tile_size; /* 0 unless it is a tile */
};

/* Reads and checks the World, Window, Data and Picture groups. `density` is 2 for an @2x tile. */
bool request_read(struct request *request, const struct policy *policy, struct args *args,
                  int density, struct error *error);

/* Refuses any argument that nothing has taken, saying what it is for or what was meant. Then wipes
 * the Data and Picture groups, unless they are among `groups`. */
bool request_finish(struct request *request, unsigned groups, const struct args *args,
                    struct error *error);

void request_clear(struct request *request);

/* Its values and its window. */
void request_add_to_key(const struct request *request, struct key_draft *key);

/* Its values without its window, as parameters. A new reference, or NULL. */
json_t *request_to_json(const struct request *request);
