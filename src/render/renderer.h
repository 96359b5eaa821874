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

/* Frees the textures that it keeps from picture to picture. */
void renderer_rest(struct renderer *renderer);

/* Writes the scene's band as rows of picture_channels() bytes a pixel, top row first. After a
 * failure the renderer starts over with a new context, so one lost context fails one picture. */
bool renderer_draw(struct renderer *renderer, const struct scene *scene, unsigned char *pixels,
                   struct error *error);
