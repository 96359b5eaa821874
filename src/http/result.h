/* The replies that carry a plan's result, or stand for one. For http/ only, on the connection's
 * thread.
 */
#pragma once

#include "http/exchange.h"

/* Once the exchange's delivery has its heading. */
enum MHD_Result result_send(struct exchange *exchange);

/* `size` is the whole result's. */
enum MHD_Result result_not_modified(struct exchange *exchange, int64_t size);

enum MHD_Result result_bad_range(struct exchange *exchange);
