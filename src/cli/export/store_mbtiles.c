/* MBTiles. The draft is a second file, NAME.partial, and every new export starts as one. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/export/tile_table.h"

struct mbtiles {
    struct tile_store store;
    struct tile_table tables[SLOT_COUNT];
    enum store_slot slot;
};

static struct mbtiles *mbtiles_of(struct tile_store *store) {
    return CONTAINER_OF(store, struct mbtiles, store);
}

/* An empty file may be a mount point, so it is filled where it is. */
static bool open_store(struct tile_store *store, struct error *error) {
    struct tile_table *tables = mbtiles_of(store)->tables;
    store->names[SLOT_DRAFT] = name_joined(store->names[SLOT_OUTPUT].text, ".partial");
    for (enum store_slot slot = 0; slot < SLOT_COUNT; slot++)
        tables[slot] = table_in(store, slot);
    for (enum store_slot slot = 0; slot < SLOT_COUNT; slot++)
        if (!table_open(&tables[slot], &store->descriptions[slot], error))
            return false;
    store->first_slot = tables[SLOT_OUTPUT].file >= 0 ? SLOT_OUTPUT : SLOT_DRAFT;
    return true;
}

static bool list(struct tile_store *store, enum store_slot slot, tile_visitor *visit, void *context,
                 struct error *error) {
    return table_list(&mbtiles_of(store)->tables[slot], visit, context, error);
}

static bool discard(struct tile_store *store, struct error *error) {
    return table_discard(&mbtiles_of(store)->tables[SLOT_DRAFT], error);
}

static bool begin(struct tile_store *store, enum store_slot slot, json_t *description,
                  struct error *error) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    struct tile_table *table = &mbtiles->tables[slot], *output = &mbtiles->tables[SLOT_OUTPUT];
    mbtiles->slot = slot;
    return (store->descriptions[SLOT_DRAFT] || discard(store, error)) &&
           (table->file >= 0 || table_create(table, output->name, output->file, error)) &&
           table_begin(table, description, error);
}

static bool put(struct tile_store *store, struct tile tile, struct slice bytes,
                struct error *error) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    return table_put(&mbtiles->tables[mbtiles->slot], tile, bytes, error);
}

/* link() stands in for RENAME_NOREPLACE, which network file systems lack. */
static bool rename_to_free_name(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno == EINVAL && link(from, to) == 0 && unlink(from) == 0);
}

/* It replaces only the very file that was opened. */
static bool put_draft_in_place(const struct tile_table *tables, struct error *error) {
    const char *draft = tables[SLOT_DRAFT].name, *output = tables[SLOT_OUTPUT].name;
    bool replaces = is_same_file(tables[SLOT_OUTPUT].file, output);
    if (replaces || access(output, F_OK) != 0)
        table_remove_journals(output);
    return (replaces ? rename(draft, output) == 0 : rename_to_free_name(draft, output)) ||
           error_system(error, "cannot put %s in place", quote(output).text);
}

static bool finish(struct tile_store *store, json_t *description, json_t *tilejson,
                   struct error *error) {
    (void)tilejson;
    struct mbtiles *mbtiles = mbtiles_of(store);
    return table_finish(&mbtiles->tables[mbtiles->slot], description, error) &&
           (mbtiles->slot == SLOT_OUTPUT || put_draft_in_place(mbtiles->tables, error));
}

static void close_store(struct tile_store *store) {
    for (enum store_slot slot = 0; slot < SLOT_COUNT; slot++)
        table_close(&mbtiles_of(store)->tables[slot]);
}

const struct tile_store_kind mbtiles_store = {
    .name = "MBTiles",
    .extension = "mbtiles",
    .deepest_zoom = 30,
    .is_typed = true,
    .size = sizeof(struct mbtiles),
    .open = open_store,
    .list = list,
    .discard = discard,
    .begin = begin,
    .put = put,
    .finish = finish,
    .close = close_store,
};
