/* PMTiles. Its tiles lie in an order that is known only when all are there, so they wait in a
 * draft, NAME.partial, and the file is written from that at the finish. The draft goes last, and is
 * never described as finished.
 *
 * The file's metadata is TileJSON, with the description as its member `terraind`.
 */
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/export/description.h"
#include "cli/export/pmtiles_reader.h"
#include "cli/export/pmtiles_writer.h"
#include "cli/export/tile_table.h"
#include "cli/signals.h"
#include "cli/staging.h"

struct pmtiles {
    struct tile_store store;
    struct pmtiles_reader output;
    struct tile_table draft;
};

/* The draft's tiles, with those of the output that it lacks between them. */
struct merging {
    const struct pmtiles_reader *output;
    const struct pmtiles_entry *kept, *end;
    uint64_t next; /* no lower number is still to be written */
    struct pmtiles_writer writer;
    const char *name;
};

static struct pmtiles *pmtiles_of(struct tile_store *store) {
    return CONTAINER_OF(store, struct pmtiles, store);
}

static bool open_output(struct pmtiles *pmtiles, struct error *error) {
    struct pmtiles_reader *output = &pmtiles->output;
    const char *name = pmtiles->store.names[SLOT_OUTPUT].text;
    if (!store_file_open(name, pmtiles->store.only_looks, &output->file, error))
        return false;
    if (output->file < 0 || is_empty_file(output->file))
        return true;
    if (!pmtiles_reader_open(output) ||
        !description_is_ours(json_object_get(output->metadata, "terraind")))
        return error_foreign(error, name);
    pmtiles->store.descriptions[SLOT_OUTPUT] =
        json_incref(json_object_get(output->metadata, "terraind"));
    return true;
}

static bool open_store(struct tile_store *store, struct error *error) {
    struct pmtiles *pmtiles = pmtiles_of(store);
    store->names[SLOT_DRAFT] = name_joined(store->names[SLOT_OUTPUT].text, ".partial");
    store->first_slot = SLOT_DRAFT;
    pmtiles->output.file = -1;
    pmtiles->draft = table_in(store, SLOT_DRAFT);
    return open_output(pmtiles, error) &&
           table_open(&pmtiles->draft, &store->descriptions[SLOT_DRAFT], error);
}

static bool list(struct tile_store *store, enum store_slot slot, tile_visitor *visit, void *context,
                 struct error *error) {
    struct pmtiles *pmtiles = pmtiles_of(store);
    if (slot == SLOT_DRAFT)
        return table_list(&pmtiles->draft, visit, context, error);
    const struct blob *entries = pmtiles->output.entries;
    for (size_t at = 0; entries && at < entries->size; at += sizeof(struct pmtiles_entry)) {
        const struct pmtiles_entry *entry = (const struct pmtiles_entry *)(entries->bytes + at);
        for (uint64_t id = entry->id; id < entry->id + entry->run; id++) {
            struct tile tile;
            pmtiles_place(id, &tile.zoom, &tile.x, &tile.y);
            if (!visit(context, tile, error))
                return false;
        }
    }
    return true;
}

static bool discard(struct tile_store *store, struct error *error) {
    return table_discard(&pmtiles_of(store)->draft, error);
}

/* The output's zooms and bounds would not be true of the draft alone. */
static bool begin(struct tile_store *store, enum store_slot slot, json_t *description,
                  struct error *error) {
    (void)slot;
    struct pmtiles *pmtiles = pmtiles_of(store);
    json_t *own = description_without_extent(description);
    bool begun =
        (own || error_no_memory(error)) &&
        (store->descriptions[SLOT_DRAFT] || discard(store, error)) &&
        (pmtiles->draft.file >= 0 || table_create(&pmtiles->draft, store->names[SLOT_OUTPUT].text,
                                                  pmtiles->output.file, error)) &&
        table_begin(&pmtiles->draft, own, error);
    json_decref(own);
    return begun;
}

static bool put(struct tile_store *store, struct tile tile, struct slice bytes,
                struct error *error) {
    return table_put(&pmtiles_of(store)->draft, tile, bytes, error);
}

static bool add(struct merging *merging, uint64_t id, uint64_t end, const void *bytes, size_t size,
                struct error *error) {
    merging->next = end;
    return signals_check(error) &&
           (pmtiles_writer_add(&merging->writer, id, (uint32_t)(end - id), bytes, size) ||
            error_system(error, "cannot write %s", quote(merging->name).text));
}

static bool keep_until(struct merging *merging, uint64_t limit, struct error *error) {
    for (; merging->kept < merging->end && merging->kept->id < limit; merging->kept++) {
        const struct pmtiles_entry *entry = merging->kept;
        uint64_t first = MAX(entry->id, merging->next), end = MIN(entry->id + entry->run, limit);
        if (first < end) {
            struct blob *bytes = pmtiles_reader_tile(merging->output, entry);
            bool added = bytes ? add(merging, first, end, bytes->bytes, bytes->size, error)
                               : error_system(error, "cannot read %s", quote(merging->name).text);
            blob_release(bytes);
            if (!added)
                return false;
        }
        if (entry->id + entry->run > limit)
            break;
    }
    return true;
}

static bool merge_tile(void *merging, uint64_t id, const void *bytes, size_t size,
                       struct error *error) {
    return keep_until(merging, id, error) && add(merging, id, id + 1, bytes, size, error);
}

static bool write_file(struct pmtiles *pmtiles, int file, const struct format *format,
                       json_t *metadata, struct error *error) {
    const struct blob *kept = pmtiles->store.draft_adds ? pmtiles->output.entries : NULL;
    struct merging merging = {&pmtiles->output, .writer.file = file,
                              .name = pmtiles->store.names[SLOT_OUTPUT].text};
    if (kept) {
        merging.kept = (const struct pmtiles_entry *)kept->bytes;
        merging.end = merging.kept + kept->size / sizeof *merging.kept;
    }
    bool written = table_read_in_order(&pmtiles->draft, merge_tile, &merging, error) &&
                   keep_until(&merging, UINT64_MAX, error) &&
                   (pmtiles_writer_finish(&merging.writer, format, metadata) ||
                    error_system(error, "cannot write %s", quote(merging.name).text));
    pmtiles_writer_clear(&merging.writer);
    return written;
}

/* It replaces only the very file that was opened. */
static bool write_in_place(struct pmtiles *pmtiles, const struct format *format, json_t *metadata,
                           struct error *error) {
    const char *name = pmtiles->store.names[SLOT_OUTPUT].text;
    struct staging staging;
    if (!staging_begin(&staging, name, error))
        return false;
    bool written = write_file(pmtiles, staging.descriptor, format, metadata, error) &&
                   (is_same_file(pmtiles->output.file, name) || access(name, F_OK) != 0 ||
                    error_in_use(error, name)) &&
                   staging_commit(&staging, error);
    staging_end(&staging);
    return written;
}

static bool finish(struct tile_store *store, json_t *description, json_t *tilejson,
                   struct error *error) {
    struct pmtiles *pmtiles = pmtiles_of(store);
    const char *extension = strchr(description_text(description, "suffix"), '.') + 1;
    json_t *metadata =
        description_update(store->draft_adds ? pmtiles->output.metadata : NULL, tilejson);
    json_object_del(metadata, "tilejson");
    json_object_del(metadata, "scheme");
    json_put(&metadata, "terraind", json_incref(description));
    bool finished =
        (metadata || error_no_memory(error)) && table_finish(&pmtiles->draft, NULL, error) &&
        write_in_place(pmtiles, format_named(CONTENT_ANY, extension), metadata, error) &&
        discard(store, error);
    json_decref(metadata);
    return finished;
}

static void close_store(struct tile_store *store) {
    struct pmtiles *pmtiles = pmtiles_of(store);
    table_close(&pmtiles->draft);
    pmtiles_reader_clear(&pmtiles->output);
    if (pmtiles->output.file >= 0)
        close(pmtiles->output.file);
}

const struct tile_store_kind pmtiles_store = {
    .name = "PMTiles",
    .extension = "pmtiles",
    .deepest_zoom = PMTILES_DEEPEST_ZOOM,
    .is_sealed = true,
    .size = sizeof(struct pmtiles),
    .open = open_store,
    .list = list,
    .discard = discard,
    .begin = begin,
    .put = put,
    .finish = finish,
    .close = close_store,
};
