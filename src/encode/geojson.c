#include "encode/geojson.h"

#include <float.h>
#include <stdio.h>

#include "base/mercator.h"

enum { X, Y };

/* A double holds this many figures. */
enum { FIGURES = 15 };

/* An axis has few places, and most come many times, so each is printed once. */
struct printed {
    unsigned char size; /* 0 until it is */
    char text[23];
};

struct writing {
    const struct features *features;
    FILE *stream;
    int decimals[2];
    struct printed *places[2];
};

static double coordinate(const struct features *features, int axis, int32_t units) {
    const struct window *window = &features->window;
    int64_t first = axis == X ? window->x_ticks : window->y_ticks;
    int64_t ticks =
        (features->is_local ? 0 : first) + (int64_t)units * (WINDOW_TICKS / FEATURE_UNITS);
    double metres = (double)ticks * (window->spacing / WINDOW_TICKS);
    if (!features->in_degrees)
        return metres;
    return (axis == X ? mercator_longitude : mercator_latitude)(metres / features->extent);
}

/* Enough to put each place within a fiftieth of a unit, if a double has them. False if it cannot
 * even tell two units apart. */
static bool choose_decimals(struct writing *writing, int axis, int32_t last) {
    const struct features *features = writing->features;
    double first = coordinate(features, axis, 0), end = coordinate(features, axis, last);
    double unit = MIN(fabs(coordinate(features, axis, 1) - first),
                      fabs(end - coordinate(features, axis, last - 1)));
    double largest = MAX(MAX(fabs(first), fabs(end)), 1);
    int *decimals = &writing->decimals[axis];
    for (double step = 1; step > unit / 25 && step > largest * DBL_EPSILON; step /= 10)
        ++*decimals;
    return unit > largest * DBL_EPSILON;
}

static void put_place(const struct writing *writing, int axis, int32_t units) {
    struct printed *place = &writing->places[axis][units];
    if (place->size == 0)
        place->size = (unsigned char)snprintf(place->text, sizeof place->text, "%.*f",
                                              writing->decimals[axis],
                                              coordinate(writing->features, axis, units));
    fwrite_unlocked(place->text, 1, place->size, writing->stream);
}

/* Latitudes run the other way from y, so there a ring is reversed to keep its winding. */
static void put_outline(const struct writing *writing, const struct feature_info *info,
                        const struct outline *outline) {
    const struct vertex *vertices = features_vertices(writing->features, outline);
    bool is_reversed = info->is_polygon && writing->features->in_degrees;
    for (uint32_t i = 0; i < outline->count + info->is_polygon; i++) {
        uint32_t at = is_reversed ? outline->count - i : i;
        struct vertex vertex = vertices[at == outline->count ? 0 : at];
        fputs_unlocked(i == 0 ? "[[" : "],[", writing->stream);
        put_place(writing, X, vertex.x);
        putc_unlocked(',', writing->stream);
        put_place(writing, Y, vertex.y);
        if (info->has_heights)
            fprintf(writing->stream, ",%.3f", vertex.z);
    }
    fputs_unlocked("]]", writing->stream);
}

static void put_properties(FILE *stream, const struct feature *feature) {
    const struct feature_info *info = &feature_infos[feature->kind];
    fprintf(stream, "\"feature\":\"%s\"", info->name);
    for (size_t i = 0; info->properties[i].name; i++) {
        const struct property *property = &info->properties[i];
        double value = feature->values[i];
        if (property->type == PROPERTY_WORD)
            fprintf(stream, ",\"%s\":\"%s\"", property->name, property->words[(int)value]);
        else if (property->type == PROPERTY_BOOLEAN)
            fprintf(stream, ",\"%s\":%s", property->name, value != 0 ? "true" : "false");
        else
            fprintf(stream, ",\"%s\":%.*g", property->name, FIGURES, value);
    }
}

static void put_feature(const struct writing *writing, const struct feature *feature) {
    const struct feature_info *info = &feature_infos[feature->kind];
    fputs("{\"type\":\"Feature\",\"properties\":{", writing->stream);
    put_properties(writing->stream, feature);
    fprintf(writing->stream, "},\"geometry\":{\"type\":\"%s\",\"coordinates\":%s",
            info->is_polygon ? "Polygon" : "LineString", info->is_polygon ? "[" : "");
    for (const struct outline *outline = features_outline(writing->features, feature->outline);
         outline; outline = features_next(writing->features, outline)) {
        put_outline(writing, info, outline);
        fputs(outline->next ? "," : "", writing->stream);
    }
    fputs(info->is_polygon ? "]}}" : "}}", writing->stream);
}

static void put_collection(const struct writing *writing) {
    const struct features *features = writing->features;
    struct vertex corner = features_corner(features);
    int32_t least_y = features->in_degrees ? corner.y : 0;
    const int32_t box[] = {0, least_y, corner.x, corner.y - least_y};
    for (int i = 0; i < 4; i++) {
        fputs(i == 0 ? "{\"type\":\"FeatureCollection\",\"bbox\":[" : ",", writing->stream);
        put_place(writing, i % 2, box[i]);
    }
    fputs("],\"features\":[", writing->stream);
    for (size_t i = 0; i < features_count(features); i++) {
        fputs(i == 0 ? "\n" : ",\n", writing->stream);
        put_feature(writing, features_at(features, i));
    }
    fputs("\n]}\n", writing->stream);
}

bool geojson_write(const struct features *features, struct scratch *scratch, struct blob **out,
                   struct error *error) {
    struct vertex corner = features_corner(features);
    struct writing writing = {features,
                              .places = {SCRATCH_ZEROS(scratch, struct printed, corner.x + 1),
                                         SCRATCH_ZEROS(scratch, struct printed, corner.y + 1)}};
    bool is_exact = choose_decimals(&writing, X, corner.x);
    if (!(choose_decimals(&writing, Y, corner.y) && is_exact) && features->in_degrees)
        return error_invalid(error, "coordinates",
                             "this window is too far from tile 0/0/0 to have longitudes and "
                             "latitudes; give coordinates=metres");
    if (!(writing.stream = blob_open(out)))
        return error_no_memory(error);
    put_collection(&writing);
    return (*out = blob_close(writing.stream, out)) || error_no_memory(error);
}
