#include "routes/kit/kit.h"

#include <limits.h>

#include "base/json.h"
#include "routes/batch/bundle.h"
#include "routes/kit/kit_files.h"
#include "routes/kit/kit_notes.h"

/* Metres, so that level ground still has a scale to type. */
#define LEAST_RELIEF 1.0

/* Its files share their ground, unless it is too small to gain or would crowd the memo store. */
enum { LEAST_KEPT_SIDE = 500, MOST_KEPT_SAMPLES = 6 << 20 };

struct kit {
    struct bundle bundle;
    const struct game_engine *engine;
    json_t *files; /* what each holds, by name */
};

static const struct kit *kit_of(const struct job *job) {
    return CONTAINER_OF(job->plan, const struct kit, bundle.plan);
}

/* The ground and its water get one range, in whole metres that are easy to type. */
static bool share_range(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                        struct error *error) {
    (void)part, (void)worker, (void)piece;
    const struct game_engine *engine = kit_of(job)->engine;
    struct findings *findings = ((struct survey *)job->state)->findings;
    struct interval range = {floor(findings[KIT_HEIGHTS].ranges[0].min),
                             ceil(findings[KIT_SURFACE].ranges[0].max)};
    range.max = MAX(range.max, range.min + LEAST_RELIEF);
    findings[KIT_HEIGHTS].ranges[0] = findings[KIT_SURFACE].ranges[0] = range;
    return range.max - range.min <= engine->tallest ||
           error_invalid(error, "span",
                         "this ground is %.0f m from bottom to top, and %s takes %.0f; give a "
                         "smaller span, or sea=flat",
                         range.max - range.min, engine->title, engine->tallest);
}

static struct kit_facts facts_of(const struct job *job) {
    struct file heights = survey_file(job->state, KIT_HEIGHTS);
    return (struct kit_facts){kit_of(job)->engine,
                              {heights.window, heights.ranges[0]},
                              kit_of(job)->files,
                              heights.request->world.algorithm->revision};
}

static struct blob *write_import(const struct job *job) {
    struct kit_facts facts = facts_of(job);
    return kit_import_json(&facts);
}

static struct blob *write_readme(const struct job *job) {
    struct kit_facts facts = facts_of(job);
    return kit_readme(&facts);
}

static void clear(struct plan *plan) {
    json_decref(CONTAINER_OF(plan, struct kit, bundle.plan)->files);
    bundle_clear(plan);
}

static const struct bundle_note notes[] = {
    {"import.json", write_import}, {"README.md", write_readme}, {MANIFEST_NAME, bundle_manifest}};

static const struct phase sharing = {phase_of_one_part, share_range, NULL};

static const struct plan_type type = {
    sizeof(struct kit),
    clear,
    PHASES(&survey_locate, &survey_measure, &sharing, &bundle_archive),
    sizeof(struct bundle_state),
    bundle_begin,
    bundle_end};

static bool read_request(struct kit *kit, struct request *request, const struct call *call,
                         struct error *error) {
    if (!request_read(request, call->policy, call->args, 1, error) ||
        !data_check_unused(&request->data, kit->bundle.format, error) ||
        !settings_read(&request->route, &kit_params, call->args, error))
        return false;
    if (settings_word(&request->route, KIT_ENGINE) == NO_WORD) {
        char choices[128];
        param_expectation(&kit_params.params[KIT_ENGINE], choices, sizeof choices);
        return error_invalid(error, "engine", "a kit needs an engine: %s", choices);
    }
    kit->engine = game_engine_at((size_t)settings_word(&request->route, KIT_ENGINE));
    return placement_resolve(&request->placement, &request->world, kit->engine->usual_size, INT_MAX,
                             error) &&
           game_engine_check(kit->engine, &request->placement.window, error) &&
           request_finish(request, 0, call->args, error);
}

/* Its world and its window. */
static json_t *defaults_of(const struct request *request) {
    const struct placement *placement = &request->placement;
    json_t *defaults = json_object();
    settings_add_to_json(&request->world.common, &defaults);
    settings_add_to_json(&request->world.own, &defaults);
    placement_add_to_json(placement, placement->window, &defaults);
    if (placement->landmark != LANDMARK_NONE) {
        json_object_del(defaults, "x");
        json_object_del(defaults, "y");
        json_merge(&defaults, json_pack("{ss si}", "center", landmark_name_at(placement->landmark),
                                        "nth", placement_nth(placement)));
    }
    return defaults;
}

/* Takes what each entry holds out of it. */
static json_t *take_abouts(json_t *entries) {
    json_t *abouts = entries ? json_object() : NULL, *entry;
    size_t i;
    json_array_foreach (entries, i, entry) {
        json_put(&abouts, json_string_value(json_object_get(entry, "name")),
                 json_incref(json_object_get(entry, "about")));
        json_object_del(entry, "about");
    }
    return abouts;
}

static bool is_kept(const struct window *window) {
    return MIN(window->width, window->height) >= LEAST_KEPT_SIDE &&
           window_samples(window) <= MOST_KEPT_SAMPLES;
}

static bool list_files(struct kit *kit, const struct request *request, const struct policy *policy,
                       struct error *error) {
    const char *sea =
        param_word(&kit_params.params[KIT_SEA], (size_t)settings_word(&request->route, KIT_SEA));
    struct listing listing = {defaults_of(request),
                              kit_files(kit->engine, &request->placement.window, sea),
                              kit->bundle.format};
    kit->files = take_abouts(listing.entries);
    bool listed = listing.defaults && kit->files
                      ? contents_read(&kit->bundle.contents, &listing, policy, error)
                      : error_no_memory(error);
    for (size_t i = 0; listed && i < kit->bundle.contents.request_count; i++)
        kit->bundle.contents.requests[i].world.is_revisited = is_kept(&request->placement.window);
    json_decref(listing.defaults);
    json_decref(listing.entries);
    return listed;
}

const struct plan *kit_plan(const struct call *call, struct error *error) {
    struct kit *kit = plan_create(&type, error);
    if (!kit)
        return NULL;
    struct request request = {0};
    kit->bundle.format = call->path.target.format;
    kit->bundle.notes = notes;
    kit->bundle.note_count = COUNT(notes);
    bool read =
        read_request(kit, &request, call, error) && list_files(kit, &request, call->policy, error);
    if (read)
        bundle_lay_out(&kit->bundle, kit->engine->name, call->policy);
    request_clear(&request);
    return plan_finish(&kit->bundle.plan, read);
}
