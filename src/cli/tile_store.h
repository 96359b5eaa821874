/* Where `export` puts tiles: an MBTiles file, or a z/x/y folder. For one thread only. */
#pragma once

#include "base/blob.h"
#include "request/placement.h"
#include <jansson.h>

struct tile_store_kind {
    bool is_folder;
    /* Whether --force may replace what is at a path without losing anything but an old export. */
    bool (*may_replace)(const char *path);
    /* `path` is an empty file or folder, and `metadata` an object of strings. NULL on failure. */
    void *(*open)(const char *path, const char *suffix, json_t *metadata, struct error *error);
    bool (*put)(void *store, struct tile tile, struct slice bytes, struct error *error);
    /* Frees the store in any case. With `keep`, it first makes sure that all is written. */
    bool (*close)(void *store, bool keep, struct error *error);
};

extern const struct tile_store_kind mbtiles_store, folder_store;
