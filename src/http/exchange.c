#include "http/exchange.h"

#include <sys/socket.h>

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
