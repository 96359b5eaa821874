/* What all the exchanges of one server share. The config is read-only, and the rest is safe from
 * any thread. */
#pragma once

#include "engine/engine.h"
#include "http/metrics.h"
#include "request/policy.h"

struct server_config {
    const char *listen;     /* has passed listen_check() */
    const char *public_url; /* with no final slash; NULL to go by each request's Host */
    int threads, max_connections;
    size_t max_body;
    double timeout; /* seconds that a client may keep the server waiting */
    bool access_log;
    const struct policy *policy;
    const struct device *device;
};

struct site {
    struct server_config config;
    struct request_metrics metrics;
    _Atomic(struct engine *) engine; /* NULL while starting */
    atomic_bool draining;
    atomic_size_t in_flight;
};
