/* Where `export` puts tiles: an MBTiles or PMTiles file, or a z/x/y folder. For one thread only.
 *
 * A store has two slots, each with room for one export: the output itself, and a draft that takes
 * its place when it is whole. Whenever the process ends, each slot holds only whole tiles, and a
 * description that is true of them. An open store keeps any other terraind out.
 */
#pragma once

#include "base/blob.h"
#include "cli/writing.h"
#include "encode/format.h"
#include "request/placement.h"
#include <jansson.h>

enum store_slot { SLOT_OUTPUT, SLOT_DRAFT, SLOT_COUNT };

/* Each kind's own struct starts with this. */
struct tile_store {
    struct file_name names[SLOT_COUNT]; /* absolute */
    json_t *descriptions[SLOT_COUNT];   /* of what open() found; NULL for a slot with no export */
    enum store_slot first_slot;         /* where an export goes if the output holds none */
    bool only_looks;                    /* for a dry run: nothing will be written */
    bool draft_adds; /* the output is sealed, and its tiles join the draft's at the finish */
};

typedef bool tile_visitor(void *context, struct tile tile, struct error *error);

struct tile_store_kind {
    const char *name;
    const char *extension; /* that chooses it; NULL for a folder */
    int deepest_zoom;      /* unless 0, it holds only the tiles under tile 0/0/0, down to this */
    bool is_typed;         /* it holds only formats with a `tile_type` */
    bool is_sealed; /* it cannot be added to, only written again from a draft of equal size */
    size_t size;    /* of its struct, which starts zeroed but for the output's name */

    /* Makes nothing, and refuses whatever is neither empty nor an export. close() always follows.
     */
    bool (*open)(struct tile_store *store, struct error *error);
    /* Visits each tile of a slot that holds an export. */
    bool (*list)(struct tile_store *store, enum store_slot slot, tile_visitor *visit, void *context,
                 struct error *error);
    /* Refuses if replacing the output would lose more than an export. NULL if it never would. */
    bool (*check_replace)(struct tile_store *store, struct error *error);
    /* Deletes the draft. */
    bool (*discard)(struct tile_store *store, struct error *error);

    /* Chooses the slot for the calls below, makes it if need be, and describes it as unfinished. */
    bool (*begin)(struct tile_store *store, enum store_slot slot, json_t *description,
                  struct error *error);
    /* Adds or replaces a tile. */
    bool (*put)(struct tile_store *store, struct tile tile, struct slice bytes,
                struct error *error);
    /* Flushes the tiles to the disk, describes them as finished, and puts a draft in place. The
     * TileJSON has `tiles` only if the user has said where they will be. */
    bool (*finish)(struct tile_store *store, json_t *description, json_t *tilejson,
                   struct error *error);

    /* Keeps as many of the tiles that were put as it can. */
    void (*close)(struct tile_store *store);
};

extern const struct tile_store_kind mbtiles_store, pmtiles_store, folder_store;

/* Opens a store's file with some flags, and locks it. The caller closes it, even after a failure.
 */
bool store_file_take(const char *name, int flags, int *file, struct error *error);

/* The same for one that may not be there, which leaves `file` as it was. */
bool store_file_open(const char *name, bool only_looks, int *file, struct error *error);

/* The refusals that every kind makes, of a name. */
#define error_in_use(error, name)                                                                  \
    error_set(error, ERROR_BUSY, "another export is using %s", quote(name).text)
#define error_foreign(error, name)                                                                 \
    error_invalid(error, "output",                                                                 \
                  "%s is not empty, and not an export by terraind; choose another name",           \
                  quote(name).text)
