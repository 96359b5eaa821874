/* The access log: a line of JSON for each request, so that nothing a client sends can pass for
 * another field or line. Stateless. For http/ only, on the connection's thread.
 */
#pragma once

#include "http/exchange.h"

/* `complete` says whether the whole reply was sent. */
void access_log_write(const struct exchange *exchange, double seconds, bool complete);
