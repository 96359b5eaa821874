/* Runs plans on an engine of its own, with no server. For the main thread only. */
#pragma once

#include <semaphore.h>

#include "cli/options.h"

/* Starts zeroed, and stays where it is until it is closed. */
struct local {
    struct device *device;
    struct engine *engine;
    sem_t wakes;
    struct facts facts; /* of the last result */
};

/* Takes the next bytes of the result, which it borrows. */
typedef bool local_consumer(void *context, struct slice bytes, struct error *error);

/* It opens a device only if the plans will draw. The caller closes it, even after a failure. */
bool local_open(struct local *local, const struct options *options, bool draws,
                struct error *error);

/* It fails on a signal to stop that signals_hold() has held back, so that the caller can clean up.
 * After any failure the engine has stopped. */
bool local_run(struct local *local, const struct plan *plan, local_consumer *consume, void *context,
               struct error *error);

void local_close(struct local *local);

/* Adds operands of the form NAME=VALUE. */
bool local_add_operands(struct args *args, char *const *operands, int count, struct error *error);
