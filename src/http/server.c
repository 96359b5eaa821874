#include "http/server.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "http/access_log.h"
#include "http/answer.h"
#include "http/listen.h"
#include "http/upload.h"

struct server {
    struct site site;
    char address[320];
    struct MHD_Daemon *daemon;
    struct peers peers;
};

static void on_connection(void *context, struct MHD_Connection *connection, void **peer,
                          enum MHD_ConnectionNotificationCode event) {
    struct server *server = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *peer = peers_add(
            &server->peers,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    else if (*peer)
        peers_remove(&server->peers, *peer);
}

/* It needs room for the target and two more bytes. */
static void keep_target(struct exchange *exchange, const char *target) {
    size_t origin = target_origin_length(target);
    bool lacks_path = origin > 0 && target[origin] != '/';
    char *end = stpcpy(stpcpy(exchange->target, lacks_path ? "/" : ""), target + origin);
    if (origin > 0) {
        const char *host = strstr(target, "//") + 2;
        exchange->authority = memcpy(end + 1, host, (size_t)(target + origin - host));
    }
}

/* Keeps the target as it was sent, since libmicrohttpd's own parsing loses repeats and NULs. */
static void *on_request_line(void *context, const char *target, struct MHD_Connection *connection) {
    struct server *server = context;
    struct peer *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    size_t size = target ? strlen(target) + 2 : 0;
    struct exchange *exchange = target && peer ? calloc(1, sizeof *exchange + size) : NULL;
    if (!exchange)
        return NULL;
    exchange->site = &server->site;
    exchange->label = LABEL_OTHER;
    exchange->connection = connection;
    exchange->peer = peer;
    exchange->started = clock_seconds();
    keep_target(exchange, target);

    /* The library would go on to split the query, and never answers one with hundreds of
     * arguments. The target lies in its writable buffer, so it is left an empty query instead. */
    char *query = strchr(target, '?');
    if (query)
        query[1] = '\0';
    return exchange;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **state) {
    (void)connection, (void)path;
    struct server *server = context;
    struct exchange *exchange = *state;
    if (!exchange)
        return MHD_NO;
    if (!exchange->method) {
        exchange->method = method;
        exchange->peer->is_idle = false;
        exchange->is_http_1_0 = strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
        exchange->site->in_flight++;
        return upload_begin(exchange);
    }
    if (exchange->delivery)
        return answer(exchange);
    if (*upload_size == 0) {
        peer_restart(exchange->peer, &server->peers);
        return upload_is_whole(exchange) ? answer(exchange) : upload_refuse(exchange);
    }
    size_t size = *upload_size;
    *upload_size = 0;
    return upload_add(exchange, upload, size);
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode how) {
    (void)connection;
    struct server *server = context;
    struct exchange *exchange = *state;
    if (!exchange)
        return;
    bool complete = how == MHD_REQUEST_TERMINATED_COMPLETED_OK;
    if (!complete)
        exchange_break_off(exchange);
    if (exchange->method) {
        double seconds = clock_seconds() - exchange->started;
        metrics_count(&server->site.metrics, exchange->label, exchange->status, seconds);
        if (server->site.config.access_log)
            access_log_write(exchange, seconds, complete);
        server->site.in_flight--;
    }
    peer_restart(exchange->peer, &server->peers);
    delivery_close(exchange->delivery);
    plan_release(exchange->plan);
    blob_release(exchange->sending.blob);
    exchange_drop_body(exchange);
    exchange->peer->is_idle = true;
    free(exchange);
    *state = NULL;
}

static struct MHD_Daemon *start_daemon(struct server *server, int socket) {
    const struct server_config *config = &server->site.config;
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, socket},
        {MHD_OPTION_THREAD_POOL_SIZE, config->threads > 1 ? config->threads : 0},
        {MHD_OPTION_CONNECTION_LIMIT, config->max_connections + SPARE_CONNECTIONS},
        {MHD_OPTION_CONNECTION_TIMEOUT, (intptr_t)ceil(config->timeout)},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1},
        {MHD_OPTION_END},
    };
    return MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            on_request, server, MHD_OPTION_ARRAY, options,
                            MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
                            MHD_OPTION_URI_LOG_CALLBACK, on_request_line, server,
                            MHD_OPTION_NOTIFY_COMPLETED, on_completed, server, MHD_OPTION_END);
}

struct server *server_start(const struct server_config *config, struct error *error) {
    struct server *server = calloc(1, sizeof *server);
    if (!server) {
        error_no_memory(error);
        return NULL;
    }
    server->site.config = *config;
    metrics_init(&server->site.metrics);
    peers_init(&server->peers, config->timeout, (size_t)config->max_connections);
    int socket = listen_on(config->listen, server->address, sizeof server->address, error);
    if (socket >= 0 && !(server->daemon = start_daemon(server, socket)))
        error_system(error, "cannot start the HTTP threads");
    if (server->daemon)
        return server;
    server_stop(server);
    return NULL;
}

void server_open(struct server *server, struct engine *engine) {
    server->site.engine = engine;
}

const char *server_address(const struct server *server) {
    return server->address;
}

void server_mind(struct server *server) {
    struct engine *engine = server->site.engine;
    size_t wanted = engine ? atomic_exchange(&engine_budget(engine)->shortfall, 0) : 0;
    peers_mind(&server->peers, wanted);
}

void server_drain(struct server *server) {
    server->site.draining = true;
}

size_t server_requests_in_flight(struct server *server) {
    return server->site.in_flight;
}

/* MHD_quiesce_daemon() is left out on purpose: with a pool of epoll threads it can abort. */
void server_stop(struct server *server) {
    if (!server)
        return;
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    peers_clear(&server->peers);
    free(server);
}
