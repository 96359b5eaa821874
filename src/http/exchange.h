/* One request and its reply. For http/ only.
 *
 * An exchange is made when the request line arrives and freed when libmicrohttpd says that it is
 * complete. Only its connection's thread touches it, apart from the listener's functions.
 */
#pragma once

#include <microhttpd.h>

#include "http/deadlines.h"
#include "http/headers.h"
#include "http/site.h"

struct exchange {
    struct site *site;
    struct MHD_Connection *connection;
    struct deadline *deadline;
    const char *method; /* NULL until the headers have arrived */
    bool is_http_1_0;
    struct blob *body;
    size_t body_size; /* counts what was discarded too */

    const struct plan *plan; /* NULL until a route has made it */
    char etag[36];
    struct byte_range range;
    struct delivery *delivery; /* NULL until the engine has the plan */
    struct slice sending;      /* of a stream */

    double started;
    const char *label; /* for the metrics */
    unsigned status;   /* 0 until a reply is queued, and for a refusal that no one waited for */
    bool deserted;     /* a worker saw that the client had left */
    char target[];     /* the path and query as they were sent */
};

static inline bool exchange_method_is(const struct exchange *exchange, const char *method) {
    return strcmp(exchange->method, method) == 0;
}

static inline const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

/* For a reply that will not be finished: makes sure that the client can tell. */
void exchange_break_off(const struct exchange *exchange);

/* Whether the path, without its query, is exactly this. */
bool exchange_is_for(const struct exchange *exchange, const char *path);
