/* Gives the fresh ground of a fine root its valleys and ridges, and its summits their heights.
 *
 * A pyramid only shapes what is smaller than its root's cells. So the same world, with the same
 * guide, is made again from a root several levels coarser, and this root takes its ground from
 * that. Stateless.
 */
#pragma once

#include "terrain/guide/canvas.h"

/* False for lack of memory, or if a memo was put off. */
bool carving_take(const struct canvas *canvas, const struct workspace *workspace);

/* Scales the ground under each landscape that has a `height`. */
void carving_fit_summits(const struct canvas *canvas);
