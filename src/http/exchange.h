/* One request and its reply. For http/ only.
 *
 * An exchange is made when the request line arrives and freed when libmicrohttpd says that it is
 * complete. Only its connection's thread touches it, apart from the listener's functions and
 * an errand's planning.
 */
#pragma once

#include <microhttpd.h>

#include "http/headers.h"
#include "http/peers.h"
#include "http/site.h"

struct exchange {
    struct site *site;
    struct MHD_Connection *connection;
    struct peer *peer;
    const char *method; /* NULL until the headers have arrived */
    bool is_http_1_0;
    const char *authority; /* of a target in absolute form, or NULL */
    struct blob *body;
    size_t body_size; /* counts what was discarded too */
    struct charge body_charge;

    const struct plan *plan;   /* NULL until a route has made it */
    bool is_slow, awaits_plan; /* its route is slow to plan; the delivery is an errand's */
    char etag[36];
    struct byte_range range;
    struct delivery *delivery; /* NULL until the engine has the plan */
    struct slice sending;      /* of a stream */

    double started;
    const char *label; /* for the metrics */
    unsigned status;   /* 0 until a reply is queued, and for a refusal that no one waited for */
    bool deserted;     /* a worker saw that the client had left */
    char target[];     /* the path and query as they were sent, and then any authority */
};

static inline bool exchange_method_is(const struct exchange *exchange, const char *method) {
    return strcmp(exchange->method, method) == 0;
}

static inline const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

int exchange_count_header(const struct exchange *exchange, const char *name);

enum condition { CONDITION_MET, CONDITION_NOT_MODIFIED, CONDITION_FAILED };

/* What If-Match and If-None-Match make of an ETag, given with its quotes. */
enum condition exchange_condition(const struct exchange *exchange, const char *etag);

/* Who is asking, for taking turns. */
uint64_t exchange_client(const struct exchange *exchange);

void exchange_drop_body(struct exchange *exchange);

/* For a reply that will not be finished: makes sure that the client can tell. */
void exchange_break_off(const struct exchange *exchange);

/* Whether the path, without its query, is exactly this. */
bool exchange_is_for(const struct exchange *exchange, const char *path);
