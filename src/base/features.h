/* Features: the lines and polygons of one window, and what is known of each kind.
 *
 * Places are whole numbers, so what two windows share comes out the same in both. A set starts
 * zeroed but for its window, belongs to one thread, and owns its lists until features_clear().
 */
#pragma once

#include "base/blob.h"
#include "base/window.h"

enum feature_kind { FEATURE_RIVERS, FEATURE_WATER, FEATURE_CONTOURS, FEATURE_KINDS };

/* The properties of each kind. */
enum { RIVER_FLOW, RIVER_WIDTH, RIVER_RANK };
enum { WATER_KIND, WATER_LEVEL };
enum { CONTOUR_ELEVATION, CONTOUR_INDEX };
enum { PROPERTIES_MAX = 3 };

/* The values of WATER_KIND. */
enum { WATER_RIVER, WATER_SEA, WATER_LAKE };

struct property {
    const char *name, *description; /* NULL past the last */
    enum { PROPERTY_NUMBER, PROPERTY_BOOLEAN, PROPERTY_WORD } type;
    const char *const *words;
};

struct feature_info {
    const char *name, *description;
    bool is_polygon, has_heights;
    struct property properties[PROPERTIES_MAX + 1];
};

extern const struct feature_info feature_infos[FEATURE_KINDS];

enum { FEATURE_UNITS = 16 }; /* from one sample to the next */

/* In units east and south of the window's first sample, and metres up. */
struct vertex {
    int32_t x, y;
    float z;
};

/* A line, or a ring, which does not repeat its first vertex. */
struct outline {
    uint32_t first, count;
    uint32_t next; /* the feature's next, or 0 */
};

/* A polygon's first ring runs clockwise on the map, and its holes the other way. */
struct feature {
    enum feature_kind kind;
    uint32_t outline, last_outline;
    double values[PROPERTIES_MAX];
};

struct features {
    struct window window;
    int32_t inset; /* units from each side of the window to that of its tile, or 0 */
    double extent; /* of the world */
    bool in_degrees,
        is_local;         /* for a format that has a choice: or metres, and from the first sample */
    unsigned kinds;       /* a bit for each that is wanted */
    size_t most_vertices; /* it becomes full instead of taking more */
    enum { FEATURES_SOUND, FEATURES_FULL, FEATURES_NO_MEMORY } state;
    struct blob *items, *outlines, *vertices;
};

/* Copies a line or an outer ring. Returns the feature's number, which means nothing once the set is
 * no longer sound. */
size_t features_add(struct features *features, enum feature_kind kind,
                    const double values[PROPERTIES_MAX], const struct vertex *vertices,
                    size_t count);

void features_add_hole(struct features *features, size_t polygon, const struct vertex *vertices,
                       size_t count);

void features_clear(struct features *features);

static inline size_t features_count(const struct features *features) {
    return slice_of(features->items).size / sizeof(struct feature);
}

static inline size_t features_vertex_count(const struct features *features) {
    return slice_of(features->vertices).size / sizeof(struct vertex);
}

static inline struct feature *features_at(const struct features *features, size_t index) {
    return (struct feature *)features->items->bytes + index;
}

static inline struct outline *features_outline(const struct features *features, size_t index) {
    return (struct outline *)features->outlines->bytes + index;
}

static inline const struct vertex *features_vertices(const struct features *features,
                                                     const struct outline *outline) {
    return (const struct vertex *)features->vertices->bytes + outline->first;
}

/* NULL after a feature's last. */
static inline const struct outline *features_next(const struct features *features,
                                                  const struct outline *outline) {
    return outline->next ? features_outline(features, outline->next) : NULL;
}

/* The place of the window's last sample. */
static inline struct vertex features_corner(const struct features *features) {
    return (struct vertex){(features->window.width - 1) * FEATURE_UNITS,
                           (features->window.height - 1) * FEATURE_UNITS};
}
