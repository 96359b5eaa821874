/* Which requests count as one client's. Stateless, and free of libmicrohttpd. */
#pragma once

#include <stdint.h>
#include <sys/socket.h>

/* A number for an IPv4 address or an IPv6 /64. A peer on loopback or a private network may be a
 * proxy, so for it the last address in `forwarded` counts, if there is one. That may be NULL. */
uint64_t address_client(const struct sockaddr *peer, const char *forwarded);
