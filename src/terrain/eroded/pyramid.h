/* Builds any part of any level of the drainage pyramid, from the root down. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

/* Sets `level` to one in the scratch in which at least `wanted` are right. Without `with_flow`,
 * only HEIGHT and SHORE are. False only for lack of memory. */
bool pyramid_build(const struct landform *landform, int depth, struct cells wanted, bool with_flow,
                   const struct workspace *workspace, struct level *level);

/* How many cells that works through, at most. */
double pyramid_work(int depth, struct cells wanted);
