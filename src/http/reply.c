#include "http/reply.h"

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"

#define METHODS "GET, HEAD, POST, OPTIONS"
#define EXPOSED                                                                                    \
    "ETag, Cache-Control, Server-Timing, X-Cache, Retry-After, Content-Range, Accept-Ranges, "     \
    "X-Terrain-X, X-Terrain-Y, X-Terrain-Width, X-Terrain-Height, X-Terrain-Spacing, "             \
    "X-Terrain-Min, X-Terrain-Max, X-Terrain-Warning"

static void release_blob(void *blob) {
    blob_release(blob);
}

struct MHD_Response *response_of(struct slice slice) {
    if (!slice.blob)
        return NULL;
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        slice.size, slice.blob->bytes + slice.offset, release_blob, slice.blob);
    if (!response)
        blob_release(slice.blob);
    return response;
}

void response_add(struct MHD_Response **response, const char *name, const char *value) {
    if (*response && MHD_add_response_header(*response, name, value) != MHD_YES) {
        MHD_destroy_response(*response);
        *response = NULL;
    }
}

enum MHD_Result reply(struct exchange *exchange, unsigned status, struct MHD_Response *response) {
    response_add(&response, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_ORIGIN, "*");
    response_add(&response, MHD_HTTP_HEADER_ACCESS_CONTROL_EXPOSE_HEADERS, EXPOSED);
    response_add(&response, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
    if (exchange->site->draining)
        response_add(&response, MHD_HTTP_HEADER_CONNECTION, "close");
    if (!response)
        return MHD_NO;
    peer_allow(exchange->peer, 0);
    exchange->status = exchange->deserted && status == MHD_HTTP_SERVICE_UNAVAILABLE ? 0 : status;
    enum MHD_Result queued = MHD_queue_response(exchange->connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

struct MHD_Response *problem_response(unsigned status, const struct error *error) {
    /* A message that was cut to fit may end in half a character. */
    char detail[2 * sizeof error->detail];
    text_escape(detail, sizeof detail, error->detail);
    json_t *problem = json_pack("{si ss ss}", "status", (int)status, "title",
                                MHD_get_reason_phrase_for(status), "detail", detail);
    if (error->parameter[0])
        json_put(&problem, "parameter", json_string(error->parameter));

    struct MHD_Response *response = response_of(slice_of(json_write(problem, JSON_COMPACT)));
    response_add(&response, MHD_HTTP_HEADER_CONTENT_TYPE, "application/problem+json");
    response_add(&response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE)
        response_add(&response, MHD_HTTP_HEADER_RETRY_AFTER, "1");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED)
        response_add(&response, MHD_HTTP_HEADER_ALLOW, METHODS);
    return response;
}

enum MHD_Result reply_problem_as(struct exchange *exchange, unsigned status,
                                 const struct error *error) {
    return reply(exchange, status, problem_response(status, error));
}

enum MHD_Result reply_problem(struct exchange *exchange, const struct error *error) {
    static const unsigned statuses[] = {
        [ERROR_INVALID] = MHD_HTTP_BAD_REQUEST,
        [ERROR_NOT_FOUND] = MHD_HTTP_NOT_FOUND,
        [ERROR_CONFLICT] = MHD_HTTP_CONFLICT,
        [ERROR_BUSY] = MHD_HTTP_SERVICE_UNAVAILABLE,
        [ERROR_INTERNAL] = MHD_HTTP_INTERNAL_SERVER_ERROR,
    };
    if (error->kind == ERROR_INTERNAL)
        log_line("failed on %s: %s", quote(exchange->target).text, quote(error->detail).text);
    return reply_problem_as(exchange, statuses[error->kind], error);
}

enum MHD_Result reply_precondition_failed(struct exchange *exchange) {
    struct error error;
    error_invalid(&error, NULL, "the result's ETag does not meet If-Match or If-None-Match");
    return reply_problem_as(exchange, MHD_HTTP_PRECONDITION_FAILED, &error);
}

enum MHD_Result reply_preflight(struct exchange *exchange) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT);
    response_add(&response, MHD_HTTP_HEADER_ALLOW, METHODS);
    response_add(&response, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_METHODS, METHODS);
    response_add(&response, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_HEADERS,
                 "Content-Type, If-Match, If-None-Match, If-Range, Range, *");
    response_add(&response, MHD_HTTP_HEADER_ACCESS_CONTROL_MAX_AGE, "86400");
    return reply(exchange, MHD_HTTP_NO_CONTENT, response);
}
