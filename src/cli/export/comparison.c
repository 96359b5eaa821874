#include "cli/export/comparison.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

static bool differs(const char *name, const char *stored, const char *wanted, struct error *error) {
    struct quoted texts[3];
    text_escape(texts[0].text, sizeof texts[0].text, name);
    text_escape(texts[1].text, sizeof texts[1].text, stored);
    text_escape(texts[2].text, sizeof texts[2].text, wanted);
    return error_invalid(error, NULL, "its %s is %s, not %s", texts[0].text, texts[1].text,
                         texts[2].text);
}

static struct quoted show(const json_t *value) {
    struct quoted shown = {"unset"};
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    if (json_is_number(value))
        snprintf(shown.text, sizeof shown.text, "%s", numeral(json_number_value(value)).text);
    else if (json_is_string(value))
        snprintf(shown.text, sizeof shown.text, "%s", json_string_value(value));
    else if (text)
        text_escape(shown.text, sizeof shown.text, text);
    free(text);
    return shown;
}

static bool same_members(json_t *names, const json_t *stored, const json_t *wanted,
                         struct error *error) {
    const char *name;
    json_t *value;
    json_object_foreach (names, name, value) {
        json_t *was = json_object_get(stored, name), *is = json_object_get(wanted, name);
        if (!json_equal(was, is))
            return differs(name, show(was).text, show(is).text, error);
    }
    return true;
}

/* Stored parameters are read again if they can be, which gives any that a later release added
 * their defaults. */
static json_t *read_again(json_t *parameters, const struct policy *policy,
                          const struct target *target) {
    struct args args = {0};
    struct request request = {0};
    struct error ignored;
    bool read = parameters && args_add_object(&args, parameters, &ignored) &&
                files_read_request(&request, policy, target, &args, &ignored);
    json_t *again = read ? request_to_json(&request) : json_incref(parameters);
    request_clear(&request);
    args_clear(&args);
    return again;
}

/* All but the revision, which same_revisions() judges. */
static bool same_parameters(const json_t *stored, const json_t *wanted, const struct policy *policy,
                            const struct target *target, struct error *error) {
    json_t *written = json_loads(description_text(stored, "parameters"), 0, NULL);
    json_object_del(written, "revision");
    json_t *was = read_again(written, policy, target);
    json_t *is = json_loads(description_text(wanted, "parameters"), 0, NULL);
    json_object_del(was, "revision");
    json_object_del(is, "revision");
    bool same = is ? same_members(is, was, is, error) && same_members(was, was, is, error)
                   : error_no_memory(error);
    json_decref(written);
    json_decref(was);
    json_decref(is);
    return same;
}

static bool is_same_world(const char *stored, const struct world *world) {
    const struct algorithm *algorithm = world->algorithm;
    long revision = strtol(stored, NULL, 10);
    return algorithm->same_since && revision >= algorithm->same_since(world) &&
           revision <= algorithm->revision;
}

/* 0.1.0 recorded only the algorithm's, and its styles and views were all at their first. */
static bool same_revisions(const json_t *stored, const json_t *wanted, const struct world *world,
                           struct error *error) {
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)wanted, name, value) {
        const char *was = json_object_get(stored, name) ? description_text(stored, name) : "1";
        if (strcmp(name, "revision") == 0 && is_same_world(was, world))
            continue;
        if (description_is_revision(name) && strcmp(was, json_string_value(value)) != 0)
            return differs(name, was, json_string_value(value), error);
    }
    return true;
}

static bool same_suffix(const json_t *stored, const json_t *wanted, struct error *error) {
    const char *was = description_text(stored, "suffix"), *is = description_text(wanted, "suffix");
    const char *was_format = strchr(was, '.'), *is_format = strchr(is, '.');
    if (!was_format || strcmp(was_format, is_format) != 0)
        return differs("--format", was_format ? was_format + 1 : description_text(stored, "format"),
                       is_format + 1, error);
    return strcmp(was, is) == 0 ||
           differs("--2x", *was == '@' ? "on" : "off", *is == '@' ? "on" : "off", error);
}

bool comparison_matches(const json_t *stored, const struct order *order, struct error *error) {
    const json_t *wanted = order->description;
    return same_suffix(stored, wanted, error) &&
           same_parameters(stored, wanted, &order->policy, &order->target, error) &&
           same_revisions(stored, wanted, &order->tiling.request.world, error);
}
