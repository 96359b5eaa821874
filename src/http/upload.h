/* Takes in a request's body, within its limit and the work memory. Runs on the connection's thread.
 */
#pragma once

#include "http/exchange.h"

/* Once the headers have arrived: refuses at once what is too large, or has no certain length. */
enum MHD_Result upload_begin(struct exchange *exchange);

enum MHD_Result upload_add(struct exchange *exchange, const char *bytes, size_t size);

/* Once it has all arrived: whether it was kept, and the reply if not. */
bool upload_is_whole(const struct exchange *exchange);
enum MHD_Result upload_refuse(struct exchange *exchange);
