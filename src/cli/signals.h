/* The signals that ask the process to stop. They are blocked in every thread, and the main thread
 * collects them when it chooses. */
#pragma once

#include "base/error.h"

/* Before any other thread starts. */
void signals_hold(void);

/* Waits up to so many seconds for one, and says whether it came. */
bool signals_wait(double seconds);

/* Fails if one has come. */
static inline bool signals_check(struct error *error) {
    return !signals_wait(0) || error_set(error, ERROR_BUSY, "interrupted");
}
