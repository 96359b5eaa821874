/* The HTTP server. This folder is the only place that knows libmicrohttpd.
 *
 * Its threads answer hits and errors themselves, and suspend a connection while the engine works.
 * One thread starts, minds and stops the server. The config and all it points to must outlive it.
 */
#pragma once

#include "engine/engine.h"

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

struct server;

/* Takes the port at once. Until server_open(), every request gets a 503. */
struct server *server_start(const struct server_config *config, struct error *error);
void server_open(struct server *server, struct engine *engine);

/* http://HOST:PORT, with the port that was really bound. */
const char *server_address(const struct server *server);

/* Call it a few times a second: it cuts off clients that are past their deadline. */
void server_mind(struct server *server);

/* From now on, new requests get a 503. */
void server_drain(struct server *server);
size_t server_requests_in_flight(struct server *server);

/* The engine must have been stopped, so that no connection is left suspended. Accepts NULL. */
void server_stop(struct server *server);
