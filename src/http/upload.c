#include "http/upload.h"

#include <stdlib.h>
#include <strings.h>

#include "http/reply.h"

/* A reply cannot start in mid-body, and a client that is still sending would not see one. So a body
 * that is too large is read and dropped, up to this much more. */
#define MOST_DISCARDED (16 * MIB)

static enum MHD_Result count_lengths(void *count, enum MHD_ValueKind kind, const char *name,
                                     const char *value) {
    (void)kind, (void)value;
    *(int *)count += strcasecmp(name, MHD_HTTP_HEADER_CONTENT_LENGTH) == 0 ||
                     strcasecmp(name, MHD_HTTP_HEADER_TRANSFER_ENCODING) == 0;
    return MHD_YES;
}

enum MHD_Result upload_refuse(struct exchange *exchange) {
    struct error error;
    error_invalid(&error, NULL, "the body must be at most %zu bytes; split the request",
                  exchange->site->config.max_body);
    return reply_problem_as(exchange, MHD_HTTP_CONTENT_TOO_LARGE, &error);
}

enum MHD_Result upload_begin(struct exchange *exchange) {
    int lengths = 0;
    MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, count_lengths, &lengths);
    const char *coding = exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    if (lengths > 1 || (coding && strcasecmp(coding, "chunked") != 0)) {
        struct error error;
        error_invalid(&error, NULL, "give one Content-Length or Transfer-Encoding: chunked");
        return reply_problem(exchange, &error);
    }
    const char *declared = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    unsigned long long length = declared ? strtoull(declared, NULL, 10) : 0;
    size_t slack = exchange_header(exchange, MHD_HTTP_HEADER_EXPECT) ? 0 : MOST_DISCARDED;
    return length > exchange->site->config.max_body + slack ? upload_refuse(exchange) : MHD_YES;
}

enum MHD_Result upload_add(struct exchange *exchange, const char *bytes, size_t size) {
    size_t limit = exchange->site->config.max_body;
    exchange->body_size += size;
    bool taken = exchange->body_size > limit ? exchange->body_size <= limit + MOST_DISCARDED
                                             : blob_append(&exchange->body, bytes, size);
    return taken ? MHD_YES : MHD_NO;
}

bool upload_is_too_large(const struct exchange *exchange) {
    return exchange->body_size > exchange->site->config.max_body;
}
