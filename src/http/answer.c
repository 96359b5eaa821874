#include "http/answer.h"

#include <inttypes.h>
#include <poll.h>

#include "base/text.h"
#include "http/pages.h"
#include "http/planning.h"
#include "http/reply.h"
#include "http/result.h"

static void suspend(void *context) {
    struct exchange *exchange = context;
    peer_pause(exchange->peer);
    MHD_suspend_connection(exchange->connection);
}

static void resume(void *context) {
    MHD_resume_connection(((struct exchange *)context)->connection);
}

/* libmicrohttpd does not watch a suspended connection. */
static bool client_has_left(void *context) {
    struct exchange *exchange = context;
    struct pollfd socket = {exchange->peer->socket, POLLRDHUP};
    exchange->deserted = poll(&socket, 1, 0) > 0;
    return exchange->deserted;
}

static bool start(struct exchange *exchange, const struct plan *plan, struct byte_span wanted,
                  struct error *error) {
    struct listener listener = {suspend, resume, client_has_left, exchange,
                                exchange_client(exchange)};
    exchange->delivery = engine_start(exchange->site->engine, plan, wanted, &listener, error);
    return exchange->delivery != NULL;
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

static struct byte_range range_asked_for(const struct exchange *exchange) {
    const char *condition = exchange_header(exchange, MHD_HTTP_HEADER_IF_RANGE);
    bool may_cut = exchange->plan->has_parts && exchange_method_is(exchange, MHD_HTTP_METHOD_GET) &&
                   (!condition || strcmp(condition, exchange->etag) == 0);
    return range_parse(may_cut ? exchange_header(exchange, MHD_HTTP_HEADER_RANGE) : NULL,
                       exchange->plan->size);
}

static enum MHD_Result order(struct exchange *exchange) {
    const struct plan *plan = exchange->plan;
    struct error error;
    exchange_drop_body(exchange);
    snprintf(exchange->etag, sizeof exchange->etag, "\"%016" PRIx64 "%016" PRIx64 "\"",
             plan->key.words[0], plan->key.words[1]);
    switch (exchange_condition(exchange, exchange->etag)) {
    case CONDITION_FAILED:
        return reply_precondition_failed(exchange);
    case CONDITION_NOT_MODIFIED:
        return result_not_modified(exchange, engine_size_of(exchange->site->engine, plan));
    case CONDITION_MET:
        break;
    }
    exchange->range = range_asked_for(exchange);
    if (exchange->range.kind == RANGE_UNSATISFIABLE)
        return result_bad_range(exchange);
    struct byte_span wanted = {
        exchange->range.first,
        exchange_method_is(exchange, MHD_HTTP_METHOD_HEAD) ? 0 : exchange->range.end};
    return start(exchange, plan, wanted, &error) ? await_result(exchange)
                                                 : reply_problem(exchange, &error);
}

static enum MHD_Result await_plan(struct exchange *exchange) {
    switch (delivery_poll(exchange->delivery, NULL)) {
    case DELIVERY_WAITING:
        return MHD_YES;
    case DELIVERY_FAILED:
        return reply_problem(exchange, delivery_error(exchange->delivery));
    default:
        delivery_close(exchange->delivery);
        exchange->delivery = NULL;
        exchange->awaits_plan = false;
        return order(exchange);
    }
}

static enum MHD_Result plan_and_order(struct exchange *exchange) {
    struct error error;
    enum planning planning = planning_try(exchange, &error);
    if (planning != PLANNING_IS_SLOW)
        return planning == PLANNED ? order(exchange) : reply_problem(exchange, &error);
    const struct plan *errand = planning_errand(exchange, &error);
    exchange->awaits_plan = errand && start(exchange, errand, (struct byte_span){0}, &error);
    plan_release(errand);
    return exchange->awaits_plan ? await_plan(exchange) : reply_problem(exchange, &error);
}

enum MHD_Result answer(struct exchange *exchange) {
    if (exchange->delivery)
        return exchange->awaits_plan ? await_plan(exchange) : await_result(exchange);
    struct error error;
    int hosts = exchange_count_header(exchange, MHD_HTTP_HEADER_HOST);
    if (hosts > 1 || (hosts == 0 && !exchange->is_http_1_0)) {
        error_invalid(&error, NULL, "send one Host header");
        return reply_problem(exchange, &error);
    }
    if (exchange_method_is(exchange, MHD_HTTP_METHOD_OPTIONS))
        return reply_preflight(exchange);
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
    return page ? page(exchange) : plan_and_order(exchange);
}
