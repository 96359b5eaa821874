/* The `features` output: rivers, water and contours as lines and polygons. Its terrain comes first,
 * and then one step traces and writes it all. */
#include "base/clock.h"
#include "base/text.h"
#include "outputs/draft.h"
#include "outputs/raster.h"
#include "request/tracing.h"
#include "shapes/contours.h"
#include "shapes/river_lines.h"
#include "shapes/waters.h"

enum {
    TILE_MARGIN = 4,         /* samples, so that wide lines are not cut off at a tile's edge */
    SHORT_SAMPLES = 1 << 17, /* the most that are traced in a short step */
};

/* Bytes. */
static const struct {
    size_t usual_sample; /* in the file */
    size_t sample;       /* while it is traced */
    size_t vertex;       /* then, and in the file */
} sizes = {.usual_sample = 6, .sample = 24, .vertex = 64};

#define NANOSECONDS_TO_TRACE 60

static bool settle(struct request *request, const struct policy *policy, struct args *args,
                   struct error *error) {
    struct settings *own = &request->own;
    const struct window *window = &request->placement.window;
    if (!data_check_unused(&request->data, request->format, error) ||
        !settings_read(own, &tracing_params, args, error))
        return false;
    if (!request->tile_size)
        return placement_resolve(&request->placement, &request->world, DATA_WIDTH,
                                 MIN(policy->heightmap_side, TRACING_SIDE_MAX), error) &&
               placement_require_area(window, error);
    if (value_own(&own->values[TRACING_COORDINATES]) &&
        settings_word(own, TRACING_COORDINATES) != COORDINATES_DEGREES)
        return error_invalid(error, "coordinates",
                             "a tile has its own coordinates; leave them out, or use %s.geojson",
                             request->output->path);
    settings_reset(own, TRACING_COORDINATES);
    return true;
}

static bool wants(const struct request *request, enum feature_kind kind) {
    return tracing_kinds(&request->own) & 1U << kind;
}

static bool shows_floors(const struct request *request) {
    return settings_word(&request->own, TRACING_SEA) == SEA_FLOOR;
}

/* The sea's floor is there even under a flat sea, since it says where the coast is. */
static struct field field_for(const struct request *request, const struct window *window) {
    struct field field = {window_grown(window, request->tile_size ? TILE_MARGIN : 0),
                          LAYER_BIT(LAYER_ELEVATION), window->spacing, .flat_inland = true};
    if (!(layers_of(request->world.algorithm) & LAYER_BIT(LAYER_RIVERS)))
        return field;
    if (!wants(request, FEATURE_WATER) && !wants(request, FEATURE_CONTOURS))
        field.layers = 0;
    if (wants(request, FEATURE_RIVERS) || wants(request, FEATURE_WATER))
        field.layers |= LAYER_BIT(LAYER_RIVERS);
    if (wants(request, FEATURE_RIVERS) && !request->tile_size &&
        layers_have_flow(&request->world, window->spacing))
        field.layers |= LAYER_BIT(LAYER_FLOW);
    if (wants(request, FEATURE_WATER))
        field.layers |= LAYER_BIT(LAYER_LAKES);
    if (wants(request, FEATURE_CONTOURS) && shows_floors(request))
        field.layers |= LAYER_BIT(LAYER_WATER);
    return field;
}

static struct cost cost(const struct request *request, const struct window *window) {
    struct field field = field_for(request, window);
    struct cost cost = layers_cost(&request->world, &field);
    cost.fill +=
        1e-9 * (NANOSECONDS_TO_TRACE + request->format->cost) * (double)window_samples(window);
    return cost;
}

static bool cut(const struct file *file, struct cut *cut) {
    *cut = output_whole(file, sizes.usual_sample * window_samples(&file->window));
    return true;
}

static size_t most_vertices(const struct window *window) {
    return MIN(3 * window_samples(window) + 4096, window_samples(window) / 2 + (1 << 19));
}

/* It leaves the field with the beds of rivers and lakes, if it has their depths. */
static double trace_contours(const struct request *request, const struct field *field,
                             struct scratch *scratch, struct features *features) {
    const float *elevations = field->samples[LAYER_ELEVATION];
    if (field_has(field, LAYER_WATER))
        field_lower_to_beds(field);
    double interval = settings_word(&request->own, TRACING_INTERVAL) == NO_WORD
                          ? settings_number(&request->own, TRACING_INTERVAL)
                          : contours_interval(&request->world, field->window.spacing);
    contours_trace(&(struct contouring){elevations, interval, !shows_floors(request)}, scratch,
                   features);
    return interval;
}

static bool trace(const struct request *request, const struct field *field, struct scratch *scratch,
                  struct features *features, struct error *error) {
    size_t mark = scratch->used;
    if (wants(request, FEATURE_RIVERS))
        river_lines_trace(*field->reaches, scratch, features);
    if (wants(request, FEATURE_WATER))
        waters_trace(field, scratch, features);
    scratch_rewind(scratch, mark);
    if (features->state == FEATURES_FULL)
        return error_invalid(error, "features",
                             "the water here has more than %zu vertices; give a smaller window",
                             features->most_vertices);
    double interval =
        wants(request, FEATURE_CONTOURS) ? trace_contours(request, field, scratch, features) : 0;
    scratch_rewind(scratch, mark);
    if (features->state == FEATURES_FULL)
        return error_invalid(error, "interval",
                             "contours every %s m are too many for this ground; give a larger "
                             "interval",
                             numeral(interval).text);
    return features->state == FEATURES_SOUND || error_no_memory(error);
}

static bool write_file(const struct request *request, const struct field *field,
                       struct scratch *scratch, struct piece *piece, struct error *error) {
    double start = clock_seconds();
    struct features features = {
        field->window,
        request->tile_size ? TILE_MARGIN * FEATURE_UNITS - FEATURE_UNITS / 2 : 0,
        request->world.extent,
        settings_word(&request->own, TRACING_COORDINATES) == COORDINATES_DEGREES,
        settings_word(&request->own, TRACING_COORDINATES) == COORDINATES_LOCAL,
        tracing_kinds(&request->own),
        most_vertices(&field->window),
    };
    bool written = trace(request, field, scratch, &features, error) &&
                   request->format->write_features(&features, scratch, &piece->bytes, error);
    features_clear(&features);
    piece->seconds[STAGE_ENCODE] += clock_lap(&start);
    return written;
}

static bool make(const struct rows *rows, struct worker *worker, struct piece *piece,
                 struct error *error) {
    const struct request *request = rows->file->request;
    struct field field = field_for(request, &rows->file->window);
    struct draft draft = {&request->world, &field, 1};
    field.reaches = &piece->drafts[0];
    size_t samples = window_samples(&field.window);
    bool is_large = samples > SHORT_SAMPLES;
    if (is_large && !piece_may_use(piece, draft_size(&draft) + sizes.sample * samples +
                                              sizes.vertex * most_vertices(&field.window)))
        return true;
    size_t filling = draft_steps(&draft);
    if (piece->step < filling) {
        if (!draft_step(&draft, worker, piece, error))
            return false;
        if (is_large || piece->step < filling)
            return true;
    }
    if (is_large && !piece_may_take_long(piece))
        return true;
    piece->unfinished = false;
    return draft_attach(&draft, piece, error) &&
           write_file(request, &field, &worker->scratch, piece, error);
}

const struct output features_output = {
    .name = "features",
    .path = "/v1/features",
    .description = "The rivers, water and contours of a window, as lines and polygons.",
    .content = CONTENT_FEATURES,
    .in_tiles = CONTENT_TILED_FEATURES,
    .extension = "geojson",
    .groups = GROUP_FEATURES,
    .settle = settle,
    .cost = cost,
    .cut = cut,
    .make = make,
};
