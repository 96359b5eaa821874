/* Works out from /dev and /sys why EGL gave no GPU. For the main thread, at start-up. */
#pragma once

#include <stddef.h>

/* `refusals` says what was wrong with each card that EGL listed, and is empty if it listed none. */
void no_gpu_explain(const char *refusals, char *out, size_t size);
