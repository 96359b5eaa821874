#include "params/suggest.h"

#include <string.h>

#include "base/text.h"

void suggestion_consider(struct suggestion *suggestion, const struct param_table *table) {
    size_t tolerance = strlen(suggestion->typed) / 3;
    for (size_t i = 0; i < table->count; i++) {
        size_t distance = text_distance(suggestion->typed, table->params[i].name);
        if (distance <= tolerance && (!suggestion->best || distance < suggestion->distance)) {
            suggestion->best = table->params[i].name;
            suggestion->distance = distance;
        }
    }
}
