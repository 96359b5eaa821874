/* Gives a style's shader what it reads of a field: its elevations, its cover and its daylight. For
 * render/ only. Stateless. */
#pragma once

#include "render/canvas.h"
#include "render/daylight.h"

/* Lists a window's field, with the layers that the style needs. `pixel` is in metres, at scale 1.
 */
struct field *inputs_need(struct scene *scene, struct window window, double pixel);

void inputs_reserve(struct canvas *canvas, const struct scene *scene, int width, int height);

/* Stores the ground of `daylight` at a place in the textures. */
void inputs_store(struct canvas *canvas, const struct daylight *daylight, int x, int y);

/* Some ground, whose coarser fields are every `step`th of the scene's from `first` on. */
struct daylight inputs_of(const struct scene *scene, int ground, int first, int step, int count);
