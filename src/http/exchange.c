#include "http/exchange.h"

#include <strings.h>
#include <sys/socket.h>

#include "http/address.h"

bool exchange_is_for(const struct exchange *exchange, const char *path) {
    size_t length = strcspn(exchange->target, "?");
    return length == strlen(path) && strncmp(exchange->target, path, length) == 0;
}

/* HTTP/1.0 has no chunks, so a closed connection would pass for the end of the file. Connecting a
 * socket to nothing resets it instead. */
void exchange_break_off(const struct exchange *exchange) {
    const struct sockaddr nothing = {AF_UNSPEC};
    if (exchange->is_http_1_0)
        (void)connect(exchange->peer->socket, &nothing, sizeof nothing);
}

/* What all the lines of one header say. */
struct lines {
    const char *name, *etag;
    bool strong;
    int count;
    bool lists_etag;
    const char *last;
};

static enum MHD_Result read_line(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    struct lines *lines = context;
    if (strcasecmp(name, lines->name) == 0) {
        lines->count++;
        lines->last = value;
        lines->lists_etag |= lines->etag && etag_listed(value, lines->etag, lines->strong);
    }
    return MHD_YES;
}

static struct lines lines_of(const struct exchange *exchange, struct lines lines) {
    MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, read_line, &lines);
    return lines;
}

int exchange_count_header(const struct exchange *exchange, const char *name) {
    return lines_of(exchange, (struct lines){name}).count;
}

enum condition exchange_condition(const struct exchange *exchange, const char *etag) {
    struct lines match = lines_of(exchange, (struct lines){MHD_HTTP_HEADER_IF_MATCH, etag, true});
    if (match.count > 0 && !match.lists_etag)
        return CONDITION_FAILED;
    if (!lines_of(exchange, (struct lines){MHD_HTTP_HEADER_IF_NONE_MATCH, etag}).lists_etag)
        return CONDITION_MET;
    return exchange_method_is(exchange, MHD_HTTP_METHOD_POST) ? CONDITION_FAILED
                                                              : CONDITION_NOT_MODIFIED;
}

uint64_t exchange_client(const struct exchange *exchange) {
    return address_client(
        MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr,
        lines_of(exchange, (struct lines){"X-Forwarded-For"}).last);
}

void exchange_drop_body(struct exchange *exchange) {
    blob_release(exchange->body);
    exchange->body = NULL;
    charge_release(&exchange->body_charge);
    exchange->peer->holding = 0;
}
