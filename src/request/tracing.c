#include "request/tracing.h"

#include "request/data.h"

static const char *kind_at(size_t index) {
    return index < FEATURE_KINDS ? feature_infos[index].name : NULL;
}

static const struct param one_kind = {"features", PARAM_CHOICE, .word_at = kind_at};

static const struct param params[] = {
    [TRACING_FEATURES] = {"features", PARAM_LIST, "rivers,water,contours", 1, FEATURE_KINDS,
                          .item = &one_kind, .example = "rivers,water",
                          .description = "Which kinds to trace."},
    [TRACING_INTERVAL] = {"interval", PARAM_NUMBER, "auto", 0.001, 1e5, WORDS("auto"),
                          .description = "Metres between contours. auto suits the spacing."},
    [TRACING_COORDINATES] = {"coordinates", PARAM_CHOICE, "degrees",
                             .words = WORDS("degrees", "metres", "meters", "local"),
                             .description = "GeoJSON's: longitude and latitude, x and y, or metres "
                                            "east and south of the first sample."},
    [TRACING_SEA] = {SEA_PARAM},
};

const struct param_table tracing_params = PARAM_TABLE(params);

unsigned tracing_kinds(const struct settings *settings) {
    const struct value *list = &settings->values[TRACING_FEATURES];
    unsigned kinds = 0;
    for (size_t i = 0; i < list->count; i++)
        kinds |= 1U << list->items[i].word;
    return kinds;
}
