#include "request/data.h"

#include "base/json.h"
#include "base/text.h"

/* Far less than any two floats differ by, so whatever `fit` finds can be asked for again. */
#define LEAST_RANGE 1e-100

/* With fewer of an encoding's steps than this from one sample to the next at 45°, hillsides show as
 * terraces. */
#define LEAST_STEPS 16

enum { RANGE_WORLD, RANGE_FIT };

static const char *layer_name_at(size_t index) {
    return layer_offered(index) < LAYER_COUNT ? layer_info(layer_offered(index))->name : NULL;
}

static const struct param one_layer = {"layer", PARAM_CHOICE, .word_at = layer_name_at};

static const struct param params[] = {
    [DATA_LAYER] = {"layer", PARAM_LIST, "elevation", 1, BANDS_MAX, .item = &one_layer,
                    .example = "elevation,slope",
                    .description = "What the samples are. Several, as in elevation,slope, go in "
                                   "one file of a format that holds them, or in each point."},
    [DATA_RANGE] =
        {"range", PARAM_PAIR, "world", -1e15, 1e15, WORDS("world", "fit"),
         .description =
             "What 0 and 65535, or in 8 bits 255, stand for: world, fit (the window's own "
             "lowest and highest) or MIN,MAX. Values outside it clamp."},
    [DATA_FLIP] = {"flip", PARAM_BOOLEAN, "false",
                   .description =
                       "Puts the south row first, as Unity expects. A GeoTIFF stays north up."},
    [DATA_SEA] = {SEA_PARAM},
    [DATA_ENCODING] = {"encoding", PARAM_CHOICE, NULL, .word_at = packing_encoding_at,
                       .description =
                           "How a PNG or a WebP holds data. A tile without it is a picture. A "
                           "heightmap is gray16 in a PNG, and terrarium in a WebP."},
};

const struct param_table data_params = PARAM_TABLE(params);

static bool read_layers(struct data *data, const struct world *world, struct error *error) {
    const struct value *list = &data->settings.values[DATA_LAYER];
    unsigned seen = 0;
    data->bands = (int)list->count;
    for (int band = 0; band < data->bands; band++) {
        enum layer layer = data->layers[band] = layer_offered((size_t)list->items[band].word);
        if (seen & LAYER_BIT(layer))
            return error_invalid(error, "layer", "layer has %s twice; give it once",
                                 layer_info(layer)->name);
        if (!layer_check(layer, world, error))
            return false;
        seen |= LAYER_BIT(layer);
    }
    return true;
}

bool data_read(struct data *data, const struct world *world, struct args *args,
               struct error *error) {
    struct settings *settings = &data->settings;
    if (!settings_read(settings, &data_params, args, error))
        return false;
    data->flip = settings_number(settings, DATA_FLIP) != 0;
    data->flat_sea = settings_word(settings, DATA_SEA) == SEA_FLAT;
    const struct value *range = &settings->values[DATA_RANGE];
    if (range->word == NO_WORD && !(range->second - range->number >= LEAST_RANGE))
        return error_invalid(error, "range", "range is MIN,MAX, and MAX must be above MIN");
    return read_layers(data, world, error);
}

void data_clear(struct data *data) {
    settings_clear(&data->settings);
    *data = (struct data){0};
}

static struct value range_value(struct interval range) {
    return (struct value){range.min, range.max, NO_WORD};
}

/* A range that cannot apply is refused, or dropped if it was inherited. */
static bool check_range(struct data *data, bool is_tile, struct error *error) {
    const struct value *range = &data->settings.values[DATA_RANGE];
    const char *fault = NULL;
    if (is_tile && range->word == RANGE_FIT)
        fault = "range=fit would scale each tile on its own; use world or MIN,MAX";
    if (data->bands > 1 && range->word == NO_WORD)
        fault = "one MIN,MAX cannot serve several layers; leave range out, or ask for one layer";
    if (fault && value_own(range))
        return error_invalid(error, "range", "%s", fault);
    if (fault)
        settings_reset(&data->settings, DATA_RANGE);
    return true;
}

/* Nearly all flow is a tiny share of the world's range, so 16 bits of that would be all zeros. */
static bool choose_flow_range(struct data *data, bool is_tile, struct error *error) {
    struct value *range = &data->settings.values[DATA_RANGE];
    const struct packing *packing = data->packing;
    bool uses_range = packing->levels > 0 && packing->holds.min == packing->holds.max;
    if (!(data_field(data, &(struct window){0}).layers & LAYER_BIT(LAYER_FLOW)) || !uses_range ||
        value_given(range))
        return true;
    if (data->bands > 1)
        return error_invalid(error, "range",
                             "flow would be nearly all zeros in %d bits of its whole range; ask "
                             "for it alone, or use .npy%s",
                             packing->sample.bits, is_tile ? "" : ", or give range=fit");
    range->word = RANGE_FIT;
    return !is_tile || error_invalid(error, "range",
                                     "in %d bits, a tile of flow needs range=MIN,MAX in km²; give "
                                     "that, or use .f32",
                                     packing->sample.bits);
}

static void settle_ranges(struct data *data, const struct world *world) {
    struct value *range = &data->settings.values[DATA_RANGE];
    data->fit = range->word == RANGE_FIT;
    for (int band = 0; band < data->bands; band++)
        data->ranges[band] = range->word == NO_WORD
                                 ? (struct interval){range->number, range->second}
                                 : layer_range(data->layers[band], world);
    /* So that `world` and its numbers are one request. */
    if (data->bands == 1 && !data->fit)
        *range = (struct value){data->ranges[0].min, data->ranges[0].max, NO_WORD, range->tier};
}

/* The extensions of the formats that pass a test, as "a, b or c". */
static struct quoted formats_that(bool (*test)(const struct format *format)) {
    struct quoted names = {""};
    const struct format *format;
    size_t count = 0, listed = 0;
    for (size_t i = 0; (format = format_holding(CONTENT_SAMPLES, i)); i++)
        count += test(format);
    for (size_t i = 0; (format = format_holding(CONTENT_SAMPLES, i)); i++) {
        if (test(format)) {
            text_append_choice(names.text, sizeof names.text, ".", listed++, count);
            text_append(names.text, sizeof names.text, "%s", format->extension);
        }
    }
    return names;
}

static bool has_bands(const struct format *format) {
    return format->bands != BANDS_ONE;
}

static bool has_encodings(const struct format *format) {
    return format->has_encodings;
}

static bool choose_packing(struct data *data, const struct format *format, struct error *error) {
    struct value *encoding = &data->settings.values[DATA_ENCODING];
    if (!format->has_encodings && value_own(encoding))
        return error_invalid(error, "encoding",
                             "encoding is for %s, not .%s; change one or the other",
                             formats_that(has_encodings).text, format->extension);
    if (!format->has_encodings)
        settings_reset(&data->settings, DATA_ENCODING);
    else if (encoding->word == NO_WORD)
        encoding->word = param_word_index(&params[DATA_ENCODING], format->packing);
    data->packing = packing_named(
        format->has_encodings ? packing_encoding_at((size_t)encoding->word) : format->packing);
    return !format->sample_bits || format->sample_bits == data->packing->sample.bits ||
           error_invalid(error, "encoding", ".%s cannot hold %s; use encoding=%s, or .png",
                         format->extension, data->packing->name, format->packing);
}

static bool check_packing(const struct data *data, const struct world *world, struct error *error) {
    struct interval holds = data->packing->holds, values = layer_range(data->layers[0], world);
    if (data->flat_sea && data->layers[0] == LAYER_ELEVATION)
        values.min = MAX(values.min, 0);
    if (holds.min == holds.max || (values.min >= holds.min && values.max <= holds.max))
        return true;
    return error_invalid(
        error, "encoding", "%s holds %s to %s, but these values run from %s to %s; use .f32%s",
        data->packing->name, numeral(holds.min).text, numeral(holds.max).text,
        numeral(values.min).text, numeral(values.max).text,
        data->layers[0] == LAYER_ELEVATION ? ", or narrow min_elevation and max_elevation" : "");
}

static bool check_bands(const struct data *data, const struct format *format, struct error *error) {
    const struct packing *packing = data->packing;
    if (packing->has_lanes && data->bands > packing->sample.channels)
        return error_invalid(error, "layer",
                             "%s holds %d layers, not %d; ask for the rest in another file",
                             packing->name, packing->sample.channels, data->bands);
    return data->bands == 1 || packing->has_lanes || has_bands(format) ||
           error_invalid(error, "layer",
                         ".%s holds one layer; for several use %s, or .png with encoding=rgba",
                         format->extension, formats_that(has_bands).text);
}

/* A map lies on the same ground either way, so there `flip` is not refused but has no effect. */
static void settle_flip(struct data *data, const struct format *format) {
    if (format->is_north_up) {
        settings_reset(&data->settings, DATA_FLIP);
        data->flip = false;
    }
}

bool data_settle(struct data *data, const struct world *world, const struct format *format,
                 bool is_tile, struct error *error) {
    if (!choose_packing(data, format, error) || !check_bands(data, format, error) ||
        !check_packing(data, world, error) || !check_range(data, is_tile, error) ||
        !choose_flow_range(data, is_tile, error))
        return false;
    settle_ranges(data, world);
    settle_flip(data, format);
    return true;
}

bool data_check_unused(const struct data *data, const struct format *format, struct error *error) {
    const struct value *values = data->settings.values;
    const bool is_unusual[COUNT(params)] = {
        [DATA_LAYER] = data->bands > 1 || data->layers[0] != LAYER_ELEVATION,
        [DATA_RANGE] = values[DATA_RANGE].word != RANGE_WORLD,
        [DATA_FLIP] = data->flip,
        [DATA_ENCODING] = true,
    };
    for (size_t i = 0; i < COUNT(params); i++)
        if (is_unusual[i] && value_own(&values[i]))
            return error_invalid(error, params[i].name, "a .%s has no use for %s; leave it out",
                                 format->extension, params[i].name);
    return true;
}

double data_finest_spacing(const struct data *data) {
    bool is_ground = data->packing && data->layers[0] == LAYER_ELEVATION;
    return is_ground ? LEAST_STEPS * packing_step(data->packing, data->ranges[0]) : 0;
}

struct field data_field(const struct data *data, const struct window *window) {
    struct field field = {*window, .flat_sea = data->flat_sea};
    for (int band = 0; band < data->bands; band++)
        field.layers |= LAYER_BIT(data->layers[band]);
    return field;
}

/* Level ground has no MIN,MAX, so it keeps `fit`. */
void data_put_fit(const struct data *data, const struct interval *ranges, json_t **parameters) {
    struct value range = range_value(ranges[0]);
    if (data->fit && data->bands == 1 && range.second - range.number >= LEAST_RANGE)
        json_put(parameters, params[DATA_RANGE].name, value_to_json(&params[DATA_RANGE], &range));
}
