#include "encode/mvt.h"

#include "vector_tile.pb-c.h"

enum { MOVE_TO = 1, LINE_TO = 2, CLOSE_PATH = 7 };
enum { LINE_STRING = 2, POLYGON = 3 };

struct writing {
    const struct features *features;
    struct scratch *scratch;
    uint32_t *words; /* the next that is free, for tags and geometry */
};

/* Finds a layer's values again, so that each is there once. */
struct dictionary {
    struct entry {
        uint64_t bits;
        uint32_t type, number; /* 1 more than the value's; 0 if the entry is free */
    } * entries;
    int shift;
};

static uint32_t command(uint32_t name, uint32_t count) {
    return name | count << 3;
}

static uint32_t zigzag(int32_t step) {
    return (uint32_t)step << 1 ^ (uint32_t)(step >> 31);
}

static uint32_t *put_geometry(const struct features *features, const struct feature *feature,
                              uint32_t *out) {
    struct vertex pen = {features->inset, features->inset};
    for (const struct outline *outline = features_outline(features, feature->outline); outline;
         outline = features_next(features, outline)) {
        const struct vertex *vertices = features_vertices(features, outline);
        for (uint32_t i = 0; i < outline->count; pen = vertices[i++]) {
            if (i < 2)
                *out++ = i == 0 ? command(MOVE_TO, 1) : command(LINE_TO, outline->count - 1);
            *out++ = zigzag(vertices[i].x - pen.x);
            *out++ = zigzag(vertices[i].y - pen.y);
        }
        if (feature_infos[feature->kind].is_polygon)
            *out++ = command(CLOSE_PATH, 1);
    }
    return out;
}

static Vector__Value *value_of(const struct property *property, double number,
                               struct scratch *scratch) {
    Vector__Value *value = SCRATCH_ARRAY(scratch, Vector__Value, 1);
    vector__value__init(value);
    value->has_number = property->type == PROPERTY_NUMBER;
    value->number = number;
    value->has_truth = property->type == PROPERTY_BOOLEAN;
    value->truth = number != 0;
    value->word = property->type == PROPERTY_WORD ? (char *)property->words[(int)number] : NULL;
    return value;
}

static uint32_t look_up(const struct dictionary *dictionary, const struct property *property,
                        double number, Vector__Layer *layer, struct scratch *scratch) {
    uint64_t bits, mask = UINT64_MAX >> dictionary->shift;
    memcpy(&bits, &number, sizeof bits);
    uint64_t at = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> dictionary->shift;
    struct entry *entry;
    while ((entry = &dictionary->entries[at++ & mask])->number)
        if (entry->bits == bits && entry->type == property->type)
            return entry->number - 1;
    layer->values[layer->n_values++] = value_of(property, number, scratch);
    *entry = (struct entry){bits, property->type, (uint32_t)layer->n_values};
    return entry->number - 1;
}

static void add_feature(struct writing *writing, const struct dictionary *dictionary,
                        const struct feature *feature, Vector__Feature *written,
                        Vector__Layer *layer) {
    const struct feature_info *info = &feature_infos[feature->kind];
    vector__feature__init(written);
    written->type = info->is_polygon ? POLYGON : LINE_STRING;
    written->tags = writing->words;
    for (uint32_t key = 0; key < layer->n_keys; key++) {
        written->tags[written->n_tags++] = key;
        written->tags[written->n_tags++] = look_up(dictionary, &info->properties[key],
                                                   feature->values[key], layer, writing->scratch);
    }
    written->geometry = written->tags + written->n_tags;
    writing->words = put_geometry(writing->features, feature, written->geometry);
    written->n_geometry = (size_t)(writing->words - written->geometry);
    layer->features[layer->n_features++] = written;
}

static void fill_layer(struct writing *writing, enum feature_kind kind, Vector__Layer *layer) {
    const struct features *features = writing->features;
    struct scratch *scratch = writing->scratch;
    size_t count = 0;
    for (size_t i = 0; i < features_count(features); i++)
        count += features_at(features, i)->kind == kind;
    vector__layer__init(layer);
    layer->version = 2;
    layer->name = (char *)feature_infos[kind].name;
    layer->extent = (uint32_t)(features_corner(features).x - 2 * features->inset);
    layer->keys = SCRATCH_ARRAY(scratch, char *, PROPERTIES_MAX);
    for (const struct property *key = feature_infos[kind].properties; count > 0 && key->name; key++)
        layer->keys[layer->n_keys++] = (char *)key->name;
    layer->values = SCRATCH_ARRAY(scratch, Vector__Value *, PROPERTIES_MAX * count);
    layer->features = SCRATCH_ARRAY(scratch, Vector__Feature *, count);
    Vector__Feature *written = SCRATCH_ARRAY(scratch, Vector__Feature, count);
    int shift = __builtin_clzll(PROPERTIES_MAX * count + 1);
    struct dictionary dictionary = {SCRATCH_ZEROS(scratch, struct entry, (UINT64_MAX >> shift) + 1),
                                    shift};
    for (size_t i = 0; i < features_count(features); i++)
        if (features_at(features, i)->kind == kind)
            add_feature(writing, &dictionary, features_at(features, i), written++, layer);
}

bool mvt_write(const struct features *features, struct scratch *scratch, struct blob **out,
               struct error *error) {
    /* An outline has at least two vertices, and three commands at most. */
    size_t words =
        4 * features_vertex_count(features) + 2 * PROPERTIES_MAX * features_count(features);
    struct writing writing = {features, scratch, SCRATCH_ARRAY(scratch, uint32_t, words)};
    Vector__Layer layers[FEATURE_KINDS], *listed[FEATURE_KINDS];
    Vector__Tile tile = VECTOR__TILE__INIT;
    tile.layers = listed;
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        if (features->kinds & 1U << kind)
            fill_layer(&writing, kind, listed[tile.n_layers++] = &layers[kind]);
    }
    uint8_t *bytes = blob_extend(out, vector__tile__get_packed_size(&tile));
    if (bytes)
        vector__tile__pack(&tile, bytes);
    return bytes || error_no_memory(error);
}
