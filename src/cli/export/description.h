/* What an export says of itself: an object of strings, with the members that MBTiles names and all
 * that decides its tiles' bytes. Stateless. Each that is returned is a new reference, or NULL for
 * lack of memory.
 *
 * Its zooms and bounds are those of the runs that finished. `unfinished` has those of one that has
 * not, as options. `suffix` is how a tile's name ends, which a store works out for 0.1.0's exports.
 */
#pragma once

#include "routes/tiling.h"

/* Of the tiles that a request makes, with no zooms yet. */
json_t *description_of(const struct request *request, bool is_doubled);

/* A member, or "" if there is none. */
const char *description_text(const json_t *description, const char *name);

bool description_is_ours(const json_t *description);

/* Whether a member is the revision of the algorithm, the style or the view. */
bool description_is_revision(const char *name);

/* Whether a tile set has all that was left unfinished. */
bool description_is_finished_by(const json_t *stored, const struct tileset *tileset);

/* While a tile set is being added to what was stored, which may be NULL, and afterwards. */
json_t *description_during(json_t *stored, json_t *wanted, const struct tileset *tileset);
json_t *description_after(json_t *during, const struct tiling *tiling);

/* The same with no zooms, bounds or center. */
json_t *description_without_extent(json_t *description);

/* Of a finished export. `url` is where a folder's tiles will be, or NULL. */
json_t *description_tilejson(const json_t *description, const struct request *request,
                             const char *url);

/* TileJSON brought up to date, with what its owner has added or reworded. `old` may be NULL. */
json_t *description_update(json_t *old, json_t *tilejson);
