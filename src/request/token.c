#include "request/token.h"

#include <sodium/utils.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/json.h"
#include "base/text.h"

#include "terrain/guide/shapes.h"

#define VERSION '1'
#define LETTERS sodium_base64_VARIANT_URLSAFE_NO_PADDING
#define UNPACKED_MAX (192 * KIB)

static const struct param params[] = {
    {"world", PARAM_TEXT, NULL, .max = TOKEN_MAX,
     .description =
         "A world packed into one word, as TileJSON gives it. The request's own values win."},
};

const struct param_table token_params = PARAM_TABLE(params);

static json_t *as_steps(const json_t *points, double grid) {
    json_t *steps = json_array();
    double last[2] = {0};
    for (size_t i = 0; i < 2 * json_array_size(points); i++) {
        const json_t *metres = json_array_get(json_array_get(points, i / 2), i % 2);
        double place = guide_on_grid(json_number_value(metres), grid);
        json_push(&steps, json_integer((json_int_t)(place - last[i % 2])));
        last[i % 2] = place;
    }
    return steps;
}

static json_t *as_points(const json_t *steps, double grid) {
    json_t *points = json_array();
    double x = 0, y = 0;
    for (size_t i = 0; i + 1 < json_array_size(steps); i += 2) {
        x += (double)json_integer_value(json_array_get(steps, i));
        y += (double)json_integer_value(json_array_get(steps, i + 1));
        json_push(&points, json_pack("[ff]", x * grid, y * grid));
    }
    return points;
}

static bool convert_points(json_t *values, json_t *(*convert)(const json_t *, double)) {
    double grid = guide_grid(json_number_value(json_object_get(values, "extent")));
    size_t index;
    json_t *shape;
    json_array_foreach (json_object_get(values, "guide"), index, shape) {
        json_t *radius = json_object_get(shape, "radius");
        if (json_is_number(radius) &&
            json_object_set_new(shape, "radius",
                                json_from_number(guide_radius(json_number_value(radius)))) != 0)
            return false;
        if (json_object_set_new(shape, "points", convert(json_object_get(shape, "points"), grid)) !=
            0)
            return false;
    }
    return true;
}

static json_t *pack(const struct blob *text) {
    uLongf size = compressBound(text->size);
    size_t room = sodium_base64_encoded_len(size, LETTERS);
    unsigned char *packed = malloc(size + room);
    json_t *token = NULL;
    if (packed && compress2(packed, &size, text->bytes, text->size, Z_BEST_COMPRESSION) == Z_OK)
        token = json_sprintf("%c%s", VERSION,
                             sodium_bin2base64((char *)packed + size, room, packed, size, LETTERS));
    free(packed);
    return token;
}

json_t *token_of(const struct world *world) {
    json_t *values = json_object();
    settings_add_to_json(&world->common, &values);
    settings_add_to_json(&world->own, &values);
    json_object_del(values, "base");
    if (!convert_points(values, as_steps))
        json_put(&values, "guide", NULL);
    struct blob *text = json_write(values, JSON_COMPACT);
    json_t *token = text ? pack(text) : NULL;
    blob_release(text);
    return token;
}

static bool is_damaged(struct error *error) {
    return error_invalid(error, params[0].name,
                         "world is damaged or cut short; copy all of it from a TileJSON's URL");
}

static json_t *unpack(const char *letters, struct error *error) {
    size_t length = strlen(letters), packed_size;
    uLongf size = UNPACKED_MAX;
    unsigned char *text = malloc(size + length), *packed = text ? text + size : NULL;
    json_t *values = NULL;
    if (!text)
        error_no_memory(error);
    else if (sodium_base642bin(packed, length, letters, length, NULL, &packed_size, NULL,
                               LETTERS) != 0 ||
             uncompress(text, &size, packed, packed_size) != Z_OK ||
             !(values = json_read_object((const char *)text, size, error)))
        is_damaged(error);
    free(text);
    return values;
}

static bool holds_only_a_world(json_t *values) {
    const char *name;
    json_t *value;
    json_object_foreach (values, name, value) {
        const struct param *param = param_table_find(&world_params, name);
        for (size_t i = 0; !param && algorithm_at(i); i++)
            param = param_table_find(&algorithm_at(i)->params, name);
        if (!param || param->type == PARAM_BLOB)
            return false;
    }
    return true;
}

static bool add_values(struct args *args, const char *token, struct error *error) {
    if (token[0] != VERSION)
        return error_invalid(error, params[0].name,
                             "world must be a token of version %c, which starts with that, not %s",
                             VERSION, quote(token).text);
    json_t *values = unpack(token + 1, error);
    args_next_tier(args);
    bool added =
        values &&
        ((holds_only_a_world(values) && convert_points(values, as_points)) || is_damaged(error)) &&
        args_add_object(args, values, error);
    json_decref(values);
    return added;
}

bool token_apply(struct args *args, struct error *error) {
    if (!args_waiting(args, params[0].name))
        return true;
    struct settings given = {0};
    bool added = settings_read(&given, &token_params, args, error) &&
                 add_values(args, given.values[0].text, error);
    settings_clear(&given);
    return added;
}
