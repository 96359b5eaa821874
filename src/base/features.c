#include "base/features.h"

#include <string.h>

const struct feature_info feature_infos[FEATURE_KINDS] = {
    [FEATURE_RIVERS] =
        {"rivers", "Lines that run downstream, and end where they meet.", .has_heights = true,
         .properties = {[RIVER_FLOW] = {"flow", "km² drained; in a tile, an estimate"},
                        [RIVER_WIDTH] = {"width", "metres"},
                        [RIVER_RANK] = {"rank", "how often its water has doubled, over the least "
                                                "that this zoom shows"}}},
    [FEATURE_WATER] =
        {"water", "The sea, lakes, and rivers that are a few samples wide.", .is_polygon = true,
         .properties = {[WATER_KIND] = {"kind", "sea, lake or river", PROPERTY_WORD,
                                        (const char *const[]){"river", "sea", "lake"}},
                        [WATER_LEVEL] = {"level", "metres; for a river, the lowest on its edge"}}},
    [FEATURE_CONTOURS] = {"contours",
                          "Lines of equal elevation, with the high ground on their right.",
                          .properties = {[CONTOUR_ELEVATION] = {"elevation", "metres"},
                                         [CONTOUR_INDEX] = {"index", "true of every fifth",
                                                            PROPERTY_BOOLEAN}}},
};

static bool append(struct features *features, struct blob **list, const void *item, size_t size) {
    if (features->state == FEATURES_SOUND && !blob_append(list, item, size))
        features->state = FEATURES_NO_MEMORY;
    return features->state == FEATURES_SOUND;
}

static uint32_t add_outline(struct features *features, const struct vertex *vertices,
                            size_t count) {
    struct outline outline = {(uint32_t)features_vertex_count(features), (uint32_t)count};
    size_t number = slice_of(features->outlines).size / sizeof outline;
    if (features->state == FEATURES_SOUND && outline.first + count > features->most_vertices)
        features->state = FEATURES_FULL;
    append(features, &features->vertices, vertices, count * sizeof *vertices);
    append(features, &features->outlines, &outline, sizeof outline);
    return (uint32_t)number;
}

size_t features_add(struct features *features, enum feature_kind kind,
                    const double values[PROPERTIES_MAX], const struct vertex *vertices,
                    size_t count) {
    uint32_t outline = add_outline(features, vertices, count);
    struct feature feature = {kind, outline, outline};
    memcpy(feature.values, values, sizeof feature.values);
    append(features, &features->items, &feature, sizeof feature);
    return features_count(features) - 1;
}

void features_add_hole(struct features *features, size_t polygon, const struct vertex *vertices,
                       size_t count) {
    uint32_t hole = add_outline(features, vertices, count);
    if (features->state != FEATURES_SOUND)
        return;
    struct feature *feature = features_at(features, polygon);
    features_outline(features, feature->last_outline)->next = hole;
    feature->last_outline = hole;
}

void features_clear(struct features *features) {
    blob_release(features->items);
    blob_release(features->outlines);
    blob_release(features->vertices);
}
