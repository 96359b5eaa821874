/* Turns a scene into pixels. The way into render/ from above.
 *
 * Each worker has its own renderer, with its own GL context, and only that thread may use it.
 */
#pragma once

#include "render/gl/device.h"
#include "render/scene.h"

struct renderer;

struct renderer *renderer_create(const struct device *device, struct error *error);
void renderer_destroy(struct renderer *renderer);

/* Frees the textures that it keeps from picture to picture, but for a tile's. */
void renderer_rest(struct renderer *renderer);

/* After a failure of these two the renderer starts over with a new context, so one lost context
 * fails one picture. The first gives the device the scene's band to draw. The second sleeps until
 * that is done, and writes it as rows of picture_channels() bytes a pixel, top row first. */
bool renderer_draw(struct renderer *renderer, const struct scene *scene, struct error *error);
bool renderer_read(struct renderer *renderer, const struct scene *scene, unsigned char *pixels,
                   struct error *error);
