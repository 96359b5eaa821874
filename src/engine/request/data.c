#include "engine/request/data.h"

#include <string.h>

#include "base/samples.h"
#include "base/text.h"
#include "terrain/layers.h"

enum { RANGE_WORLD, RANGE_FIT };
enum { SEA_FLOOR, SEA_FLAT };

/* The encodings are the formats that are PNGs. */
static const char *encoding_at(size_t index) {
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++)
        if (format->compressed && index-- == 0)
            return format->name;
    return NULL;
}

static const struct param params[] = {
    [DATA_LAYER] = {"layer", PARAM_CHOICE, "elevation",
                    .words = WORDS("elevation", "moisture", "flow"),
                    .description = "Elevation in metres, moisture from 0 to 1, or the km² that "
                                   "drain through each sample."},
    [DATA_RANGE] = {"range", PARAM_PAIR, "world", -1e15, 1e15, WORDS("world", "fit"),
                    .description = "What 0 and 65535 stand for: world, fit (the window's own "
                                   "lowest and highest) or MIN,MAX. Values outside it clamp."},
    [DATA_FLIP] = {"flip", PARAM_BOOLEAN, "false",
                   .description = "Puts the south row first, as Unity expects."},
    [DATA_SEA] = {"sea", PARAM_CHOICE, "floor", .words = WORDS("floor", "flat"),
                  .description = "The sea's floor, or its flat surface at elevation 0."},
    [DATA_ENCODING] = {"encoding", PARAM_CHOICE, NULL, .word_at = encoding_at,
                       .description = "How a PNG holds data. A .png tile without it is a picture, "
                                      "and a .png heightmap is gray16."},
};

const struct param_table data_params = PARAM_TABLE(params);

static void use_world_range(struct data *data, const struct world *world) {
    data->fit = false;
    struct interval range = layer_range(data->layer, world);
    data->min = range.min;
    data->max = range.max;
}

bool data_read(struct data *data, const struct world *world, struct args *args,
               struct error *error) {
    struct settings *settings = &data->settings;
    if (!settings_read(settings, &data_params, args, error))
        return false;
    data->layer = (enum layer)settings_word(settings, DATA_LAYER);
    data->flip = settings_number(settings, DATA_FLIP) != 0;
    data->flat_sea = settings_word(settings, DATA_SEA) == SEA_FLAT;
    use_world_range(data, world);

    const struct value *range = &settings->values[DATA_RANGE];
    data->fit = range->word == RANGE_FIT;
    if (range->word == NO_WORD) {
        data->min = range->number;
        data->max = range->second;
        if (!(data->max - data->min >= 1e-9))
            return error_invalid(error, "range", "range is MIN,MAX, and MAX must be above MIN");
    }
    return layer_check(data->layer, world, error);
}

static bool check_fit(const struct data *data, const struct world *world,
                      const struct format *format, struct error *error) {
    double min = layer_range(data->layer, world).min, max = layer_range(data->layer, world).max;
    if (data->flat_sea)
        min = MAX(min, 0);
    if (format->min == format->max || (min >= format->min && max <= format->max))
        return true;
    return error_invalid(
        error, "encoding", "%s holds %s to %s, but these values run from %s to %s; use .f32%s",
        format->name, numeral(format->min).text, numeral(format->max).text, numeral(min).text,
        numeral(max).text,
        data->layer == LAYER_ELEVATION ? ", or narrow min_elevation and max_elevation" : "");
}

const struct format *data_format(struct data *data, const struct world *world,
                                 const char *extension, struct error *error) {
    struct value *encoding = &data->settings.values[DATA_ENCODING];
    if (strcmp(extension, "png") == 0) {
        encoding->word = MAX(encoding->word, 0);
        const struct format *format = format_named(encoding_at((size_t)encoding->word));
        return check_fit(data, world, format, error) ? format : NULL;
    }
    if (value_own(encoding)) {
        error_invalid(error, "encoding", "encoding is for .png, not .%s; change one or the other",
                      extension);
        return NULL;
    }
    *encoding = param_default(&params[DATA_ENCODING]);
    return format_for_extension(extension);
}

bool data_forbid_fit(struct data *data, const struct world *world, struct error *error) {
    if (data->fit && value_own(&data->settings.values[DATA_RANGE]))
        return error_invalid(error, "range",
                             "range=fit would scale each tile on its own; use world or MIN,MAX");
    if (data->fit)
        use_world_range(data, world);
    return true;
}

void data_adjust(const struct data *data, float *samples, size_t count) {
    if (data->flat_sea)
        SIMD(samples_raise, samples, count, 0);
}

/* The settings with the range as numbers, so that `world` and its numbers are one request. */
static struct settings resolved(const struct data *data) {
    struct settings settings = data->settings;
    if (!data->fit && data->min < data->max)
        settings.values[DATA_RANGE] =
            (struct value){.number = data->min, .second = data->max, .word = NO_WORD};
    return settings;
}

void data_add_to_key(const struct data *data, struct key_draft *key) {
    struct settings settings = resolved(data);
    settings_add_to_key(&settings, key);
}

void data_add_to_json(const struct data *data, const struct format *format, json_t **object) {
    struct settings settings = resolved(data);
    settings_add_to_json(&settings, object);
    if (!format->compressed)
        json_object_del(*object, params[DATA_ENCODING].name);
}
