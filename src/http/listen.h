/* Opens the listening socket. Stateless. */
#pragma once

#include "base/error.h"

/* `where` is HOST:PORT or [IPV6]:PORT. Returns the socket, or -1, and writes its http:// address.
 */
int listen_on(const char *where, char *address, size_t size, struct error *error);
