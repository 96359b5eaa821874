#include "cli/export/destination.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"
#include "cli/export/comparison.h"
#include "cli/export/description.h"

static struct quoted name_of(const struct destination *destination, enum store_slot slot) {
    return quote(slot == SLOT_OUTPUT ? destination->order->output
                                     : destination->store->names[slot].text);
}

/* Sets `adds` if a slot's export has the order's parameters. Any other must be forced out. */
static bool compare(struct destination *destination, enum store_slot slot, struct error *error) {
    const struct order *order = destination->order;
    const json_t *stored = destination->store->descriptions[slot];
    struct error difference;
    destination->slot = slot;
    destination->adds = stored && comparison_matches(stored, order, &difference);
    if (!stored || destination->adds)
        return true;
    if (difference.kind != ERROR_INVALID)
        return error_no_memory(error);
    return order->force ||
           error_invalid(error, "output",
                         "%s holds another export: %s; give the same parameters, or --force to "
                         "replace it",
                         name_of(destination, slot).text, difference.detail);
}

static bool check_adding(const struct destination *destination, enum store_slot slot,
                         struct error *error) {
    const struct order *order = destination->order;
    const json_t *stored = destination->store->descriptions[slot];
    struct quoted name = name_of(destination, slot), left;
    text_escape(left.text, sizeof left.text, description_text(stored, "unfinished"));
    if (order->force)
        return true;
    if (!order->resume)
        return error_invalid(error, "output",
                             "%s holds %s export with these parameters; give --resume to add the "
                             "tiles that it lacks, or --force to make them all again",
                             name.text, *left.text ? "an unfinished" : "an");
    return description_is_finished_by(stored, &order->tiling.tileset) ||
           error_invalid(error, "zoom",
                         "%s has yet to finish %s; ask for at least that, or add --force to do "
                         "without the rest",
                         name.text, left.text);
}

static bool choose_slot(struct destination *destination, struct error *error) {
    const struct order *order = destination->order;
    struct tile_store *store = destination->store;
    bool is_taken = store->descriptions[SLOT_OUTPUT];
    if (!compare(destination, SLOT_OUTPUT, error))
        return false;
    bool overwrites = is_taken && order->force && !(destination->adds && order->resume);
    if (overwrites && order->kind->check_replace && !order->kind->check_replace(store, error))
        return false;
    store->draft_adds = destination->adds && order->kind->is_sealed;
    bool needs_draft =
        is_taken ? !destination->adds || store->draft_adds : store->first_slot == SLOT_DRAFT;
    if (needs_draft && !compare(destination, SLOT_DRAFT, error))
        return false;
    return destination->adds ? check_adding(destination, destination->slot, error)
                             : !store->draft_adds || check_adding(destination, SLOT_OUTPUT, error);
}

static bool note_tile(void *context, struct tile tile, struct error *error) {
    struct destination *destination = context;
    size_t index;
    return !tileset_find(&destination->order->tiling.tileset, tile, &index) ||
           blob_append(&destination->held, &index, sizeof index) || error_no_memory(error);
}

bool destination_open(struct destination *destination, const struct order *order,
                      struct error *error) {
    struct file_name name;
    destination->order = order;
    if (!name_resolve(&name, order->output))
        return error_system(error, "cannot write %s", quote(order->output).text);
    struct tile_store *store = destination->store = calloc(1, order->kind->size);
    if (!store)
        return error_no_memory(error);
    store->names[SLOT_OUTPUT] = name;
    store->only_looks = order->dry_run;
    if (!order->kind->open(store, error) || !choose_slot(destination, error) ||
        (store->draft_adds &&
         !order->kind->list(store, SLOT_OUTPUT, note_tile, destination, error)) ||
        (destination->adds &&
         !order->kind->list(store, destination->slot, note_tile, destination, error)))
        return false;
    tileset_sort(destination->held);
    return true;
}

/* A draft that the order does not go on with is someone's work, so only --force deletes it. */
static bool clear_other_draft(struct destination *destination, struct error *error) {
    const struct order *order = destination->order;
    if (!destination->store->descriptions[SLOT_DRAFT] ||
        (destination->slot == SLOT_DRAFT && destination->adds))
        return true;
    if (order->force)
        return order->kind->discard(destination->store, error);
    log_line("%s is left from another export, and can be deleted",
             name_of(destination, SLOT_DRAFT).text);
    return true;
}

bool destination_begin(struct destination *destination, struct error *error) {
    const struct order *order = destination->order;
    struct tile_store *store = destination->store;
    json_t *stored = store->draft_adds   ? store->descriptions[SLOT_OUTPUT]
                     : destination->adds ? store->descriptions[destination->slot]
                                         : NULL;
    destination->description =
        description_during(stored, order->description, &order->tiling.tileset);
    return (destination->description || error_no_memory(error)) &&
           clear_other_draft(destination, error) &&
           order->kind->begin(store, destination->slot, destination->description, error);
}

bool destination_finish(struct destination *destination, struct error *error) {
    const struct order *order = destination->order;
    json_t *description = description_after(destination->description, &order->tiling);
    json_t *tilejson =
        description ? description_tilejson(description, &order->tiling.request, order->url) : NULL;
    bool finished = tilejson ? order->kind->finish(destination->store, description, tilejson, error)
                             : error_no_memory(error);
    json_decref(tilejson);
    json_decref(description);
    return finished;
}

void destination_close(struct destination *destination) {
    struct tile_store *store = destination->store;
    if (store) {
        destination->order->kind->close(store);
        for (int slot = 0; slot < SLOT_COUNT; slot++)
            json_decref(store->descriptions[slot]);
    }
    free(store);
    blob_release(destination->held);
    json_decref(destination->description);
}
