#include "http/planning.h"

#include "base/json.h"
#include "routes/routes.h"

/* Bytes of target and body that take some 15 ms to plan: on a slow route, and on any other. */
#define SHORT_INPUT (8 * KIB)
#define LONG_INPUT (128 * KIB)

struct errand {
    struct plan plan;
    struct exchange *exchange;
};

static size_t input_size(const struct exchange *exchange) {
    return strlen(exchange->target) + slice_of(exchange->body).size;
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
    const char *host =
        exchange->authority ? exchange->authority : exchange_header(exchange, MHD_HTTP_HEADER_HOST);
    if (!host || !host_is_plain(host))
        return NULL;
    snprintf(buffer, size, "%s://%s",
             scheme_forwarded(exchange_header(exchange, "X-Forwarded-Proto")), host);
    return buffer;
}

static enum planning make_plan(struct exchange *exchange, bool in_a_hurry, struct error *error) {
    struct args args = {0};
    struct call call;
    char url[300];
    json_guard_begin();
    bool found = routes_call(&call, exchange->site->config.policy, exchange->target, &args, error);
    if (found) {
        exchange->label = call.path.route.label;
        exchange->is_slow = call.path.route.is_slow;
        call.base_url = base_url(exchange, url, sizeof url);
    }
    bool waits = found && in_a_hurry && (exchange->is_slow || input_size(exchange) > SHORT_INPUT);
    const struct plan *plan = found && !waits && add_body(&args, exchange, error)
                                  ? call.path.route.plan(&call, error)
                                  : NULL;
    args_clear(&args);
    if (!json_guard_end()) {
        plan_release(plan);
        error_no_memory(error);
        return PLANNING_REFUSED;
    }
    exchange->plan = plan;
    return waits ? PLANNING_IS_SLOW : plan ? PLANNED : PLANNING_REFUSED;
}

enum planning planning_try(struct exchange *exchange, struct error *error) {
    return make_plan(exchange, true, error);
}

/* The most that the input can grow to: as jansson's values, as requests, and escaped in URLs. */
static size_t memory_for(const struct exchange *exchange) {
    enum { PER_BYTE = 16, PER_VALUE = 256 };
    size_t values = 0, objects = 0;
    for (size_t i = 0; i < slice_of(exchange->body).size; i++) {
        unsigned char letter = exchange->body->bytes[i];
        values += letter == ',' || letter == '[' || letter == ':';
        objects += letter == '{';
    }
    size_t requests = MIN(objects, (size_t)exchange->site->config.policy->batch_entries);
    return PER_BYTE * input_size(exchange) + PER_VALUE * (values + objects) +
           requests * sizeof(struct request);
}

static bool run_errand(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                       struct error *error) {
    (void)part, (void)worker;
    struct exchange *exchange = CONTAINER_OF(job->plan, const struct errand, plan)->exchange;
    bool is_long = input_size(exchange) > (exchange->is_slow ? SHORT_INPUT : LONG_INPUT);
    /* Its turn comes first, so that it does not hold the memory while it waits. */
    piece->memory_wanted = memory_for(exchange);
    if ((is_long && !piece_may_take_long(piece)) || !piece_may_use(piece, piece->memory_wanted))
        return true;
    return make_plan(exchange, false, error) == PLANNED;
}

static const struct phase running = {phase_of_one_part, run_errand, NULL};
static const struct plan_type type = {sizeof(struct errand), NULL, PHASES(&running)};

const struct plan *planning_errand(struct exchange *exchange, struct error *error) {
    struct errand *errand = plan_create(&type, error);
    if (!errand)
        return NULL;
    errand->exchange = exchange;
    errand->plan.media_type = "";
    errand->plan.seconds = 0.02;
    errand->plan.lent_size = exchange->body_charge.bytes;
    errand->plan.total_size = errand->plan.results = 0;
    return plan_finish(&errand->plan, true);
}
