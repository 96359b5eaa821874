/* The HTTP server. This folder is the only place that knows libmicrohttpd.
 *
 * Its threads check requests and answer hits, documents and errors themselves, and suspend a
 * connection while the engine works. One thread starts, minds and stops the server. The config and
 * all it points to must outlive it.
 */
#pragma once

#include "http/site.h"

/* Beyond the most connections, so that a newcomer can get in and have an idle one make way. */
enum { SPARE_CONNECTIONS = 64 };

struct server;

/* Takes the port at once. Until server_open(), every request gets a 503. */
struct server *server_start(const struct server_config *config, struct error *error);
void server_open(struct server *server, struct engine *engine);

/* http://HOST:PORT, with the port that was really bound. */
const char *server_address(const struct server *server);

/* Call it a few times a second: it cuts off clients that keep it waiting. */
void server_mind(struct server *server);

/* From now on, new requests get a 503. */
void server_drain(struct server *server);
size_t server_requests_in_flight(struct server *server);

/* The engine must have been stopped, so that no connection is left suspended. Accepts NULL. */
void server_stop(struct server *server);
