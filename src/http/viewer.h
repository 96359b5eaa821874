/* Serves the viewer: its page at /, and what that loads under /viewer/. For http/ only. */
#pragma once

#include "http/exchange.h"

bool viewer_has(const struct exchange *exchange);

/* Only for a request that viewer_has(). */
enum MHD_Result viewer_send(struct exchange *exchange);
