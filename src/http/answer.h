/* Answers a request that has arrived in full: routes it, and sees its plan through the engine. For
 * http/ only, on the connection's thread. */
#pragma once

#include "http/exchange.h"

/* It is called again after each suspension. */
enum MHD_Result answer(struct exchange *exchange);
