#include "http/listen.h"

#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"

bool listen_check(const char *where, struct error *error) {
    const char *colon = strrchr(where, ':'), *port = colon ? colon + 1 : "";
    size_t digits = strspn(port, "0123456789");
    return (colon != where && digits > 0 && !port[digits] && strtol(port, NULL, 10) <= 65535) ||
           error_invalid(error, "listen",
                         "listen must be HOST:PORT, such as 127.0.0.1:8080, not %s",
                         quote(where).text);
}

static struct addrinfo *resolve(const char *where, struct error *error) {
    const char *colon = strrchr(where, ':'), *port = colon + 1;
    int bracket = where[0] == '[' && colon[-1] == ']';
    char host[256];
    snprintf(host, sizeof host, "%.*s", (int)(colon - where) - 2 * bracket, where + bracket);
    struct addrinfo *found = NULL;
    int fault = getaddrinfo(
        host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV},
        &found);
    if (fault)
        error_invalid(error, "listen", "cannot listen on %s: %s", quote(where).text,
                      gai_strerror(fault));
    return found;
}

static bool bind_and_listen(int socket, const struct addrinfo *found, char port[NI_MAXSERV]) {
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    /* [::] then takes IPv4 clients too. */
    if (found->ai_family == AF_INET6)
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    return setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
           bind(socket, found->ai_addr, found->ai_addrlen) == 0 && listen(socket, SOMAXCONN) == 0 &&
           getsockname(socket, (struct sockaddr *)&bound, &size) == 0 &&
           getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, NI_MAXSERV,
                       NI_NUMERICSERV) == 0;
}

int listen_on(const char *where, char *address, size_t size, struct error *error) {
    struct addrinfo *found = resolve(where, error);
    if (!found)
        return -1;
    char port[NI_MAXSERV];
    int listener = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 && bind_and_listen(listener, found, port)) {
        snprintf(address, size, "http://%.*s:%s", (int)(strrchr(where, ':') - where), where, port);
    } else {
        error_system(error, "cannot listen on %s", quote(where).text);
        if (listener >= 0)
            close(listener);
        listener = -1;
    }
    freeaddrinfo(found);
    return listener;
}
