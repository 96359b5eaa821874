/* What every reply has in common, and the replies that are not results. For http/ only.
 *
 * Everything runs on the connection's thread. A response may be NULL for lack of memory, and the
 * connection is then closed.
 */
#pragma once

#include "http/exchange.h"

/* A response that sends a slice with no copy. It takes over the slice. */
struct MHD_Response *response_of(struct slice slice);

/* Adds a header. If that fails, the response is destroyed and becomes NULL. */
void response_add(struct MHD_Response **response, const char *name, const char *value);

/* Adds the common headers, queues the response and lets go of it. */
enum MHD_Result reply(struct exchange *exchange, unsigned status, struct MHD_Response *response);

/* An RFC 9457 problem. */
struct MHD_Response *problem_response(unsigned status, const struct error *error);
enum MHD_Result reply_problem_as(struct exchange *exchange, unsigned status,
                                 const struct error *error);

/* The same with the status that the kind of error implies. */
enum MHD_Result reply_problem(struct exchange *exchange, const struct error *error);

enum MHD_Result reply_precondition_failed(struct exchange *exchange);
enum MHD_Result reply_preflight(struct exchange *exchange);
