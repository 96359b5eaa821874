/* A product: what one path and its parameters ask for, checked and ready to be made.
 *
 * It is made in phases, and each phase in parts. Workers make() the parts in any order and at the
 * same time. They are then joined one at a time and in order, and whatever bytes join() leaves in
 * the piece are the next bytes of the result. A phase starts when the one before it is all joined.
 * So make() may read the product, and write only what is its own part's; join() may write anything
 * that no make() of its phase reads.
 *
 * A product has one owner: whoever prepared it, and then the engine.
 */
#pragma once

#include "engine/request/request.h"
#include "engine/worker.h"

#define SIZE_UNKNOWN ((int64_t)-1)

/* What a reply says about the samples of a data result. */
struct facts {
    struct window window; /* its width is 0 for other results */
    double min, max;
};

/* Which queue the parts wait in. */
enum lane {
    LANE_QUICK, /* one short part: a tile or a point */
    LANE_BULK,  /* any number of short parts */
    LANE_HEAVY, /* long parts, which must not take every worker */
    LANE_COUNT,
};

struct product;

struct phase {
    size_t (*count)(const struct product *product);
    bool (*make)(struct product *product, size_t part, struct worker *worker, struct piece *piece,
                 struct error *error);
    bool (*join)(struct product *product, size_t part, struct piece *piece,
                 struct error *error); /* may be NULL */
};

struct product {
    const struct phase *const *phases;        /* ends in NULL */
    void (*release)(struct product *product); /* frees what a kind of product adds; may be NULL */
    struct blob *document;                    /* instead of phases: the result, made already */

    /* The rasters in it, which the survey completes. */
    struct request *requests;
    size_t request_count;

    const char *media_type;
    struct key key;
    /* These two are final by the time the first byte is joined. */
    int64_t size;
    struct facts facts;

    size_t whole_size;  /* about its bytes, if it is small enough to cache; 0 to stream it */
    bool has_parts;     /* any range of its bytes can be made alone */
    int64_t first, end; /* if so, the bytes that are wanted; all of them unless the owner says */

    enum lane lane;
    size_t piece_size; /* about the most bytes in one piece */
    size_t held_size;  /* and the most that join() holds back */
    size_t results;    /* how many files it makes */
};

struct question {
    const struct route *route;
    struct args *args;    /* may be cleared once the product is prepared */
    const char *base_url; /* for documents that hold URLs; NULL if it is not known */
};

/* Checks a question in full, without generating anything. */
struct product *product_prepare(const struct policy *policy, const struct question *question,
                                struct error *error);

/* For the kinds of product: `size` zeroed bytes that start with a struct product, or NULL. */
void *product_allocate(size_t size, struct error *error);

/* Accepts NULL. */
void product_destroy(struct product *product);

bool product_draws(const struct product *product);
