/* Counts requests, and writes those and the engine's figures as Prometheus text.
 *
 * Starts zeroed. After metrics_init() it is safe from any thread.
 */
#pragma once

#include "engine/engine.h"

/* Requests are counted under their route's label, or one of these. */
#define LABEL_OTHER "other"
#define LABEL_STATUS "status"
#define LABEL_DOCUMENT "document"

enum { LABELS_MAX = 16, STATUS_LIMIT = 600 };

struct request_metrics {
    const char *labels[LABELS_MAX]; /* a fixed set, so that no client can add a series */
    int label_count;
    atomic_uint_fast64_t requests[LABELS_MAX][STATUS_LIMIT];
    struct histogram durations[LABELS_MAX];
    atomic_uint_fast64_t origins[ORIGIN_COUNT];
};

void metrics_init(struct request_metrics *metrics);

/* `status` is 0 if the client left before a reply. */
void metrics_count(struct request_metrics *metrics, const char *label, unsigned status,
                   double seconds);

/* NULL for lack of memory. */
struct blob *metrics_write(const struct request_metrics *metrics, size_t in_flight,
                           struct engine *engine);
