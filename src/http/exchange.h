/* One request and its reply, and the server that they belong to. For http/ only.
 *
 * An exchange is made when the request line arrives and freed when libmicrohttpd says that it is
 * complete. Only its connection's thread touches it, apart from the listener's functions.
 */
#pragma once

#include <microhttpd.h>

#include "http/deadlines.h"
#include "http/headers.h"
#include "http/metrics.h"
#include "http/server.h"

struct server {
    struct server_config config;
    char address[320];
    struct MHD_Daemon *daemon;
    struct deadlines deadlines;
    struct request_metrics metrics;
    _Atomic(struct engine *) engine; /* NULL while starting */
    atomic_bool draining;
    atomic_size_t in_flight;
};

/* What a reply needs of its product, which the engine takes over. */
struct offer {
    const char *media_type;
    char etag[36];
    bool is_document, has_parts;
    struct byte_range range;
};

struct exchange {
    struct server *server;
    struct MHD_Connection *connection;
    struct deadline *deadline;
    const char *method; /* NULL until the headers have arrived */
    bool is_http_1_0;
    struct blob *body;
    size_t body_size; /* counts what was discarded too */

    struct offer offer;
    struct delivery *delivery; /* NULL until the engine has the product */
    struct slice sending;      /* of a stream */

    double started;
    enum route_label label;
    unsigned status; /* 0 until a reply is queued, and for a refusal that no one waited for */
    bool deserted;   /* a worker saw that the client had left */
    char target[];   /* the path and query as they were sent */
};

/* Handles a request that has arrived in full. It is called again after each suspension. */
enum MHD_Result exchange_answer(struct exchange *exchange);

static inline const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

/* For a reply that will not be finished: makes sure that the client can tell. */
void exchange_break_off(const struct exchange *exchange);

/* Whether the path, without its query, is exactly this. */
bool exchange_is_for(const struct exchange *exchange, const char *path);
