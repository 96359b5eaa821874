#include "http/viewer.h"

#include <string.h>

#include "base/util.h"
#include "http/reply.h"
#include "viewer/files.h"

#define FOLDER "/viewer/"
#define PAGE "index.html"

/* MapLibre's icons are data: URLs, and fetched pictures are shown from blob: URLs. */
#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; "                 \
    "connect-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; "        \
    "frame-ancestors 'self'"

/* The page's links are relative to /, so that is its only address. */
static bool is_asked_for(const struct viewer_file *file, const struct exchange *exchange) {
    if (strcmp(file->name, PAGE) == 0)
        return exchange_is_for(exchange, "/");
    if (strncmp(exchange->target, FOLDER, strlen(FOLDER)) != 0)
        return false;
    const char *name = exchange->target + strlen(FOLDER);
    size_t length = strcspn(name, "?");
    return length == strlen(file->name) && strncmp(name, file->name, length) == 0;
}

static const struct viewer_file *file_for(const struct exchange *exchange) {
    for (const struct viewer_file *file = viewer_files; file->name; file++)
        if (is_asked_for(file, exchange))
            return file;
    return NULL;
}

static const char *media_type_of(const struct viewer_file *file) {
    static const struct {
        const char *extension, *media_type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    const char *extension = strrchr(file->name, '.');
    for (size_t i = 0; extension && i < COUNT(types); i++)
        if (strcmp(extension, types[i].extension) == 0)
            return types[i].media_type;
    return "text/plain; charset=utf-8";
}

bool viewer_has(const struct exchange *exchange) {
    return file_for(exchange) != NULL;
}

/* With a 304 or for HEAD, libmicrohttpd states the length and leaves the body out. */
enum MHD_Result viewer_send(struct exchange *exchange) {
    const struct viewer_file *file = file_for(exchange);
    enum condition condition = exchange_condition(exchange, file->etag);
    exchange->label = LABEL_DOCUMENT;
    if (condition == CONDITION_FAILED)
        return reply_precondition_failed(exchange);
    peer_allow(exchange->peer, file->size);

    struct MHD_Response *response =
        MHD_create_response_from_buffer(file->size, (void *)file->bytes, MHD_RESPMEM_PERSISTENT);
    response_add(&response, MHD_HTTP_HEADER_CONTENT_TYPE, media_type_of(file));
    response_add(&response, MHD_HTTP_HEADER_ETAG, file->etag);
    response_add(&response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    response_add(&response, "Content-Security-Policy", POLICY);
    return reply(exchange,
                 condition == CONDITION_NOT_MODIFIED ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK,
                 response);
}
