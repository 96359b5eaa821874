/* A request for one raster (a tile, a heightmap or an image), with every parameter resolved.
 *
 * A plain value that owns nothing. Two things may still be open when it has been read, because
 * they need terrain: a named `center`, and `range=fit`. The survey closes both, on the workers.
 */
#pragma once

#include "engine/request/data.h"
#include "engine/request/frame.h"
#include "engine/request/policy.h"
#include "render/picture.h"

struct request {
    struct world world;
    struct frame frame;
    struct data data;       /* ignored for a picture */
    struct picture picture; /* ignored for data */
    const struct format *format;
    int tile_size; /* 0 unless it is a tile */
};

/* Reads and checks all four groups. The caller reads what else its route takes, and then calls
 * request_check_leftovers(). */
bool request_read_groups(struct request *request, const struct policy *policy, struct args *args,
                         int density, struct error *error);

/* Refuses any argument that nothing has taken, saying what it is for or what was meant. */
bool request_check_leftovers(const struct request *request, const struct args *args,
                             struct error *error);

/* All of that for a tile, heightmap or image route, and then its window and format. */
bool request_read(struct request *request, const struct policy *policy, const struct route *route,
                  struct args *args, struct error *error);

/* Resolves the window that a heightmap of these groups has. */
bool request_resolve_heightmap(struct request *request, const struct policy *policy,
                               struct error *error);

static inline bool request_is_picture(const struct request *request) {
    return request->format == &picture_format;
}

void request_add_to_key(const struct request *request, const struct policy *policy,
                        struct key_draft *key);

/* The resolved parameters, apart from the window and a tile's size. A new reference, or NULL. */
json_t *request_to_json(const struct request *request);
