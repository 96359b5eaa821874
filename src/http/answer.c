#include "http/answer.h"

#include <inttypes.h>
#include <poll.h>

#include "base/json.h"
#include "base/text.h"
#include "http/pages.h"
#include "http/reply.h"
#include "http/result.h"
#include "routes/routes.h"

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
    if (!exchange_method_is(exchange, MHD_HTTP_METHOD_POST))
        return error_invalid(error, NULL, "a body needs POST; with GET, use the query string");
    json_t *body =
        json_read_object((const char *)exchange->body->bytes, exchange->body->size, error);
    bool added = body ? args_add_object(args, body, error) : error_prefix(error, "the body");
    json_decref(body);
    return added;
}

static const char *base_url(const struct exchange *exchange, char *buffer, size_t size) {
    if (exchange->site->config.public_url)
        return exchange->site->config.public_url;
    const char *host = exchange_header(exchange, MHD_HTTP_HEADER_HOST);
    if (!host || !host_is_plain(host))
        return NULL;
    snprintf(buffer, size, "http://%s", host);
    return buffer;
}

static const struct plan *make_plan(struct exchange *exchange, struct error *error) {
    struct args args = {0};
    struct call call;
    const struct plan *plan = NULL;
    char url[300];
    json_guard_begin();
    if (routes_call(&call, exchange->site->config.policy, exchange->target, &args, error)) {
        exchange->label = call.path.route.label;
        call.base_url = base_url(exchange, url, sizeof url);
        if (add_body(&args, exchange, error))
            plan = call.path.route.plan(&call, error);
    }
    args_clear(&args);
    if (json_guard_end())
        return plan;
    plan_release(plan);
    error_no_memory(error);
    return NULL;
}

static struct byte_range range_asked_for(const struct exchange *exchange) {
    const char *condition = exchange_header(exchange, MHD_HTTP_HEADER_IF_RANGE);
    bool may_cut = exchange->plan->has_parts &&
                   !exchange_method_is(exchange, MHD_HTTP_METHOD_HEAD) &&
                   (!condition || strcmp(condition, exchange->etag) == 0);
    return range_parse(may_cut ? exchange_header(exchange, MHD_HTTP_HEADER_RANGE) : NULL,
                       exchange->plan->size);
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
    const struct plan *plan = exchange->plan = make_plan(exchange, &error);
    if (!plan)
        return reply_problem(exchange, &error);
    snprintf(exchange->etag, sizeof exchange->etag, "\"%016" PRIx64 "%016" PRIx64 "\"",
             plan->key.words[0], plan->key.words[1]);
    if (etag_listed(exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH), exchange->etag))
        return result_not_modified(exchange, engine_size_of(engine, plan));
    exchange->range = range_asked_for(exchange);
    if (exchange->range.kind == RANGE_UNSATISFIABLE)
        return result_bad_range(exchange);

    struct byte_span wanted = {
        exchange->range.first,
        exchange_method_is(exchange, MHD_HTTP_METHOD_HEAD) ? 0 : exchange->range.end};
    struct listener listener = {suspend, resume, client_has_left, exchange};
    exchange->delivery = engine_start(engine, plan, wanted, &listener, &error);
    return exchange->delivery ? await_result(exchange) : reply_problem(exchange, &error);
}

enum MHD_Result answer(struct exchange *exchange) {
    if (exchange->delivery)
        return await_result(exchange);
    if (exchange_method_is(exchange, MHD_HTTP_METHOD_OPTIONS))
        return reply_preflight(exchange);

    struct error error;
    if (!exchange_method_is(exchange, MHD_HTTP_METHOD_GET) &&
        !exchange_method_is(exchange, MHD_HTTP_METHOD_HEAD) &&
        !exchange_method_is(exchange, MHD_HTTP_METHOD_POST)) {
        error_invalid(&error, NULL, "use GET, HEAD or POST, not %s", quote(exchange->method).text);
        return reply_problem_as(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, &error);
    }
    struct engine *engine = exchange->site->engine;
    if (!engine || exchange->site->draining) {
        error_set(&error, ERROR_BUSY, "the server is %s", engine ? "shutting down" : "starting");
        return reply_problem(exchange, &error);
    }
    page_sender *page = page_for(exchange);
    return page ? page(exchange) : order(exchange, engine);
}
