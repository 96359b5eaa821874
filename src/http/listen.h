/* Opens the listening socket. Stateless. */
#pragma once

#include "base/error.h"

/* Whether `where` is HOST:PORT or [IPV6]:PORT. */
bool listen_check(const char *where, struct error *error);

/* `where` has been checked. Returns the socket, or -1, and writes its http:// address. */
int listen_on(const char *where, char *address, size_t size, struct error *error);
