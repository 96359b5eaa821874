#include "http/access_log.h"

#include <netdb.h>
#include <time.h>

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"

/* JSON's escapes can triple the target's length, and the line must still fit. */
enum { TARGET_MAX = LOG_LINE_MAX / 4 };

struct word {
    char text[64];
};

static struct word time_now(void) {
    struct word now;
    strftime(now.text, sizeof now.text, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    return now;
}

static struct word client_of(const struct exchange *exchange) {
    struct word client = {""};
    const struct sockaddr *address =
        MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    socklen_t size =
        address->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
    getnameinfo(address, size, client.text, sizeof client.text, NULL, 0, NI_NUMERICHOST);
    return client;
}

void access_log_write(const struct exchange *exchange, double seconds, bool complete) {
    char method[24], target[TARGET_MAX];
    text_escape(method, sizeof method, exchange->method);
    text_escape(target, sizeof target, exchange->target);
    json_t *entry =
        json_pack("{ss ss ss ss si sf sb}", "time", time_now().text, "client",
                  client_of(exchange).text, "method", method, "target", target, "status",
                  (int)exchange->status, "seconds", seconds, "complete", complete);
    struct blob *line = json_write(entry, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(3));
    if (line)
        log_line("%.*s", (int)line->size - 1, (const char *)line->bytes);
    blob_release(line);
}
