/* What pictures are drawn on: one or more GPUs that are alike, or Mesa's software renderer.
 *
 * One per process, opened before the workers start and closed after they have gone. Between the
 * two any thread may ask about it, or make itself a context.
 */
#pragma once

#include "base/error.h"

/* Or the number of a device, from 0. */
enum { DEVICE_AUTO = -1, DEVICE_GPU = -2, DEVICE_SOFTWARE = -3 };

struct device;

struct device *device_open(int choice, struct error *error);
void device_close(struct device *device);

/* GL_RENDERER. */
const char *device_name(const struct device *device);
/* GL_RENDERER and GL_VERSION: all that tells one driver's pixels from another's. */
const char *device_driver(const struct device *device);
bool device_is_gpu(const struct device *device);
int device_cards(const struct device *device);

/* Why the cards that were looked for are not used, or why there are none. NULL if all are. */
const char *device_passed_over(const struct device *device);

/* Whether the last attempt to get a context failed. */
bool device_is_lost(void);

/* Sets contexts aside for threads that are about to start, spread over the cards. Returns how many
 * threads to start: at least one, and no more than there are contexts for. */
int device_reserve(const struct device *device, int threads);

/* Gives the calling thread an OpenGL 4.3 context, which it must leave before it ends. */
bool device_enter(const struct device *device, struct error *error);
void device_leave(const struct device *device);
