/* Counts requests, and writes those and the engine's figures as Prometheus text.
 *
 * Starts zeroed. Safe from any thread.
 */
#pragma once

#include "engine/engine.h"

/* A fixed set, so that no client can add a series. */
enum route_label {
    LABEL_OTHER,
    LABEL_TILE,
    LABEL_HEIGHTMAP,
    LABEL_IMAGE,
    LABEL_POINT,
    LABEL_BATCH,
    LABEL_DOCUMENT,
    LABEL_STATUS,
    LABEL_COUNT,
};

enum { STATUS_LIMIT = 600 };

struct request_metrics {
    atomic_uint_fast64_t requests[LABEL_COUNT][STATUS_LIMIT];
    struct histogram durations[LABEL_COUNT];
    atomic_uint_fast64_t origins[ORIGIN_COUNT];
};

enum route_label route_label(enum route_kind kind);

/* `status` is 0 if the client left before a reply. */
void metrics_count(struct request_metrics *metrics, enum route_label label, unsigned status,
                   double seconds);

/* NULL for lack of memory. */
struct blob *metrics_write(const struct request_metrics *metrics, size_t in_flight,
                           struct engine *engine);
