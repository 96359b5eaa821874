/* Routes a request, and sees a product through the engine. */
#include "http/exchange.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/json.h"
#include "base/text.h"
#include "http/pages.h"
#include "http/reply.h"
#include "http/result.h"

bool exchange_is_for(const struct exchange *exchange, const char *path) {
    size_t length = strcspn(exchange->target, "?");
    return length == strlen(path) && strncmp(exchange->target, path, length) == 0;
}

/* HTTP/1.0 has no chunks, so a closed connection would pass for the end of the file. Connecting a
 * socket to nothing resets it instead. */
void exchange_break_off(const struct exchange *exchange) {
    const struct sockaddr nothing = {AF_UNSPEC};
    if (exchange->is_http_1_0)
        (void)connect(exchange->deadline->socket, &nothing, sizeof nothing);
}

static bool method_is(const struct exchange *exchange, const char *method) {
    return strcmp(exchange->method, method) == 0;
}

static void suspend(void *context) {
    struct exchange *exchange = context;
    deadline_pause(exchange->deadline);
    MHD_suspend_connection(exchange->connection);
}

static void resume(void *context) {
    MHD_resume_connection(((struct exchange *)context)->connection);
}

/* libmicrohttpd does not watch a suspended connection. */
static bool client_has_left(void *context) {
    struct exchange *exchange = context;
    struct pollfd socket = {exchange->deadline->socket, POLLRDHUP};
    exchange->deserted = poll(&socket, 1, 0) > 0;
    return exchange->deserted;
}

static bool add_body(struct args *args, const struct exchange *exchange, struct error *error) {
    if (!exchange->body)
        return true;
    if (!method_is(exchange, MHD_HTTP_METHOD_POST))
        return error_invalid(error, NULL, "a body needs POST; with GET, use the query string");
    json_t *body =
        json_read_object((const char *)exchange->body->bytes, exchange->body->size, error);
    bool added = body ? args_add_object(args, body, error) : error_prefix(error, "the body");
    json_decref(body);
    return added;
}

static const char *base_url(const struct exchange *exchange, char *buffer, size_t size) {
    if (exchange->server->config.public_url)
        return exchange->server->config.public_url;
    const char *host = exchange_header(exchange, MHD_HTTP_HEADER_HOST);
    if (!host || !host_is_plain(host))
        return NULL;
    snprintf(buffer, size, "http://%s", host);
    return buffer;
}

static struct product *prepare(struct exchange *exchange, struct error *error) {
    struct args args = {0};
    struct route route;
    struct product *product = NULL;
    char url[300];
    json_guard_begin();
    char *path = args_add_target(&args, exchange->target, error);
    if (path && route_parse(&route, path, error)) {
        exchange->label = route_label(route.kind);
        struct question question = {&route, &args, base_url(exchange, url, sizeof url)};
        if (add_body(&args, exchange, error))
            product = product_prepare(exchange->server->config.policy, &question, error);
    }
    free(path);
    args_clear(&args);
    if (json_guard_end())
        return product;
    product_destroy(product);
    error_no_memory(error);
    return NULL;
}

static void make_offer(struct exchange *exchange, const struct product *product) {
    struct offer *offer = &exchange->offer;
    offer->media_type = product->media_type;
    offer->is_document = product->document != NULL;
    offer->has_parts = product->has_parts;
    snprintf(offer->etag, sizeof offer->etag, "\"%016" PRIx64 "%016" PRIx64 "\"",
             product->key.words[0], product->key.words[1]);
    const char *condition = exchange_header(exchange, MHD_HTTP_HEADER_IF_RANGE);
    bool may_cut = product->has_parts && !method_is(exchange, MHD_HTTP_METHOD_HEAD) &&
                   (!condition || strcmp(condition, offer->etag) == 0);
    offer->range = range_parse(may_cut ? exchange_header(exchange, MHD_HTTP_HEADER_RANGE) : NULL,
                               product->size);
}

static enum MHD_Result await_result(struct exchange *exchange) {
    switch (delivery_poll(exchange->delivery, NULL)) {
    case DELIVERY_WAITING:
        return MHD_YES;
    case DELIVERY_FAILED:
        return reply_problem(exchange, delivery_error(exchange->delivery));
    default:
        return result_send(exchange);
    }
}

static enum MHD_Result order(struct exchange *exchange, struct engine *engine) {
    struct error error;
    struct product *product = prepare(exchange, &error);
    if (!product)
        return reply_problem(exchange, &error);
    make_offer(exchange, product);
    const struct offer *offer = &exchange->offer;
    bool current =
        etag_listed(exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH), offer->etag);
    if (current || offer->range.kind == RANGE_UNSATISFIABLE) {
        int64_t size = engine_size_of(engine, product);
        product_destroy(product);
        return current ? result_not_modified(exchange, size) : result_bad_range(exchange, size);
    }
    if (product->has_parts) {
        product->first = offer->range.first;
        product->end = method_is(exchange, MHD_HTTP_METHOD_HEAD) ? 0 : offer->range.end;
    }
    struct listener listener = {suspend, resume, client_has_left, exchange};
    exchange->delivery = engine_start(engine, product, &listener, &error);
    return exchange->delivery ? await_result(exchange) : reply_problem(exchange, &error);
}

enum MHD_Result exchange_answer(struct exchange *exchange) {
    if (exchange->delivery)
        return await_result(exchange);
    if (method_is(exchange, MHD_HTTP_METHOD_OPTIONS))
        return reply_preflight(exchange);

    struct error error;
    if (!method_is(exchange, MHD_HTTP_METHOD_GET) && !method_is(exchange, MHD_HTTP_METHOD_HEAD) &&
        !method_is(exchange, MHD_HTTP_METHOD_POST)) {
        error_invalid(&error, NULL, "use GET, HEAD or POST, not %s", quote(exchange->method).text);
        return reply_problem_as(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, &error);
    }
    struct engine *engine = exchange->server->engine;
    if (!engine || exchange->server->draining) {
        error_set(&error, ERROR_BUSY, "the server is %s", engine ? "shutting down" : "starting");
        return reply_problem(exchange, &error);
    }
    page_sender *page = page_for(exchange);
    return page ? page(exchange) : order(exchange, engine);
}
