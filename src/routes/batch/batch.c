#include "routes/batch/batch.h"

#include "routes/batch/bundle.h"

static const struct bundle_note notes[] = {{MANIFEST_NAME, bundle_manifest}};

static const struct plan_type type = {sizeof(struct bundle),
                                      bundle_clear,
                                      PHASES(&survey_locate, &survey_measure, &bundle_archive),
                                      sizeof(struct bundle_state),
                                      bundle_begin,
                                      bundle_end};

static bool read_listing(struct listing *listing, const struct policy *policy, struct args *args,
                         struct error *error) {
    const struct arg *defaults = args_take(args, "defaults"), *list = args_take(args, "requests");
    listing->defaults = defaults ? defaults->value : NULL;
    listing->entries = list ? list->value : NULL;
    size_t count = json_array_size(listing->entries);
    if (!args_expect_none(args, "a batch takes only defaults and requests", error))
        return false;
    if (defaults && !json_is_object(defaults->value))
        return error_invalid(error, "defaults", "defaults must be an object of parameters");
    return (count >= 1 && count <= (size_t)policy->batch_entries) ||
           error_invalid(error, "requests",
                         "requests must be a list of 1 to %d objects, such as "
                         "[{\"path\":\"/v1/heightmap.r16\"}]",
                         policy->batch_entries);
}

const struct plan *batch_plan(const struct call *call, struct error *error) {
    struct bundle *batch = plan_create(&type, error);
    if (!batch)
        return NULL;
    struct listing listing = {.format = call->path.target.format, .is_users = true};
    batch->format = listing.format;
    batch->notes = notes;
    batch->note_count = COUNT(notes);
    bool read = read_listing(&listing, call->policy, call->args, error) &&
                contents_read(&batch->contents, &listing, call->policy, error);
    if (read)
        bundle_lay_out(batch, "batch", call->policy);
    return plan_finish(&batch->plan, read);
}
