/* Runs one plan on an engine of its own, with no server. For the main thread only. */
#pragma once

#include "cli/options.h"

/* Takes the next bytes of the result. */
typedef bool local_consumer(void *context, struct slice bytes, struct error *error);

/* It opens a device only if the plan draws, and fails on a signal to
 * stop that signals_hold() has held back, so that the caller can clean up. */
bool local_run(const struct options *options, const struct plan *plan, local_consumer *consume,
               void *context, struct error *error);

/* Adds operands of the form NAME=VALUE. */
bool local_add_operands(struct args *args, char *const *operands, int count, struct error *error);
