/* The z/x/y files under a folder, and what else is there. Stateless.
 *
 * A tile is a plain file whose path is just as an export with that suffix would write it.
 */
#pragma once

#include "cli/export/tile_store.h"

/* What an export has at the top of its folder, beside its zooms. */
#define FINISHED_NAME "metadata.json"
#define UNFINISHED_NAME "unfinished.json"
#define TILEJSON_NAME "tile.json"
#define SCRAP_NAME ".terraind-tile.partial"
#define DRAFT_NAME "terraind-replacement.partial"

struct tile_path {
    char text[96];
};

struct tile_path tree_path(struct tile tile, const char *suffix);

/* Whether it holds nothing but what a new file system has, and a file that was being written. */
bool tree_is_empty(const char *root);

/* The suffix of any one tile, or "". */
struct tile_path tree_find_suffix(const char *root);

bool tree_list(const char *root, const char *suffix, tile_visitor *visit, void *context,
               struct error *error);

/* Refuses by name anything that is no part of an export. */
bool tree_check(const char *root, const char *suffix, struct error *error);

/* Deletes the tiles, and the folders that this empties. A NULL suffix stands for any format's. */
bool tree_remove_tiles(const char *root, const char *suffix, struct error *error);
