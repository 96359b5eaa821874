#include "http/upload.h"

#include <stdlib.h>
#include <strings.h>

#include "http/reply.h"

/* A reply cannot start in mid-body, and a client that is still sending would not see one. So a body
 * that is too large is read and dropped, up to this much more. */
#define MOST_DISCARDED (16 * MIB)

/* A body of up to this much is part of what each connection may hold. */
#define UNCHARGED (8 * KIB)

static enum MHD_Result refuse_size(struct exchange *exchange) {
    struct error error;
    error_invalid(&error, NULL, "the body must be at most %zu bytes; split the request",
                  exchange->site->config.max_body);
    return reply_problem_as(exchange, MHD_HTTP_CONTENT_TOO_LARGE, &error);
}

enum MHD_Result upload_begin(struct exchange *exchange) {
    int lengths = exchange_count_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH) +
                  exchange_count_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    const char *coding = exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    if (lengths > 1 || (coding && strcasecmp(coding, "chunked") != 0)) {
        struct error error;
        error_invalid(&error, NULL, "give one Content-Length or Transfer-Encoding: chunked");
        return reply_problem(exchange, &error);
    }
    const char *declared = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    unsigned long long length = declared ? strtoull(declared, NULL, 10) : 0;
    size_t slack = exchange_header(exchange, MHD_HTTP_HEADER_EXPECT) ? 0 : MOST_DISCARDED;
    return length > exchange->site->config.max_body + slack ? refuse_size(exchange) : MHD_YES;
}

static bool charge_for(struct exchange *exchange, size_t size) {
    struct engine *engine = exchange->site->engine;
    struct charge *charge = &exchange->body_charge;
    if (size <= UNCHARGED)
        return true;
    if (engine &&
        charge_add(charge, engine_budget(engine), size - charge->bytes, HOLDING_LASTING)) {
        exchange->peer->holding = size;
        return true;
    }
    if (engine)
        budget_complain(engine_budget(engine), size);
    return false;
}

enum MHD_Result upload_add(struct exchange *exchange, const char *bytes, size_t size) {
    size_t limit = exchange->site->config.max_body;
    bool is_kept = upload_is_whole(exchange);
    exchange->body_size += size;
    if (is_kept && exchange->body_size <= limit && charge_for(exchange, exchange->body_size))
        return blob_append(&exchange->body, bytes, size) ? MHD_YES : MHD_NO;
    exchange_drop_body(exchange);
    return exchange->body_size <= limit + MOST_DISCARDED ? MHD_YES : MHD_NO;
}

bool upload_is_whole(const struct exchange *exchange) {
    return exchange->body_size == slice_of(exchange->body).size;
}

enum MHD_Result upload_refuse(struct exchange *exchange) {
    struct error error;
    if (exchange->body_size > exchange->site->config.max_body)
        return refuse_size(exchange);
    error_set(&error, ERROR_BUSY, NO_MEMORY_LEFT);
    return reply_problem(exchange, &error);
}
