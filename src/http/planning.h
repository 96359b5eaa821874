/* Turns an exchange's target and body into a plan: on the connection's thread if that is sure to be
 * quick, and otherwise as an errand for a worker. For http/ only. */
#pragma once

#include "http/exchange.h"

enum planning { PLANNED, PLANNING_REFUSED, PLANNING_IS_SLOW };

/* Sets the exchange's plan, if it can. */
enum planning planning_try(struct exchange *exchange, struct error *error);

/* A plan with no bytes, whose job sets the exchange's. The connection must stay suspended until its
 * delivery has ended. */
const struct plan *planning_errand(struct exchange *exchange, struct error *error);
