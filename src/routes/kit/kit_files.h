/* The files of a kit. Stateless. Each that is returned is a new reference, or NULL for lack of
 * memory. */
#pragma once

#include "request/engines.h"
#include "request/request.h"

/* The first two entries, which share a range. */
enum { KIT_HEIGHTS, KIT_SURFACE };

/* As a batch's entries, each with a member `about` besides, which says what it holds. */
json_t *kit_files(const struct game_engine *engine, const struct window *window, const char *sea);
