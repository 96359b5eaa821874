#include "routes/kit/kit_notes.h"

#include "base/json.h"

enum { FIGURES = 12 };

static json_t *axes_of(const struct kit_facts *facts) {
    double axes[3][4];
    facts->engine->axes(&facts->ground, axes);
    json_t *rows = json_array();
    for (int i = 0; i < 3; i++)
        json_push(&rows, json_pack("[ffff]", axes[i][0], axes[i][1], axes[i][2], axes[i][3]));
    return rows;
}

struct blob *kit_import_json(const struct kit_facts *facts) {
    const struct window *window = &facts->ground.window;
    const struct game_engine *engine = facts->engine;
    json_t *document = json_pack(
        "{ss si si si sf sf sf s[ff] ss ss so so sO}", "engine", engine->name, "revision",
        facts->revision, "width", window->width, "height", window->height, "spacing",
        window->spacing, "x", window_x(window, 0), "y", window_y(window, 0), "range",
        facts->ground.range.min, facts->ground.range.max, "first_row",
        engine->south_first ? "south" : "north", "normals", engine->convention, "settings",
        engine->numbers(&facts->ground), "to_engine", axes_of(facts), "files", facts->files);
    return json_write(document, JSON_INDENT(2));
}

static void print_value(FILE *stream, const json_t *value) {
    if (json_is_number(value))
        fprintf(stream, "%.*g", FIGURES, json_number_value(value));
    else
        fputs(json_is_string(value) ? json_string_value(value)
              : json_is_true(value) ? "On"
                                    : "Off",
              stream);
}

static void print_table(FILE *stream, const char *heading, json_t *rows) {
    const char *name;
    json_t *value;
    fprintf(stream, "\n| %s |\n|---|---|\n", heading);
    json_object_foreach (rows, name, value) {
        fprintf(stream, "| %s | ", name);
        if (!json_is_array(value))
            print_value(stream, value);
        for (size_t i = 0; i < json_array_size(value); i++) {
            fputs(i ? ", " : "", stream);
            print_value(stream, json_array_get(value, i));
        }
        fputs(" |\n", stream);
    }
}

struct blob *kit_readme(const struct kit_facts *facts) {
    const struct window *window = &facts->ground.window;
    struct blob *text = NULL;
    json_t *numbers = facts->engine->numbers(&facts->ground);
    FILE *stream = numbers ? blob_open(&text) : NULL;
    if (stream) {
        fprintf(stream,
                "# Terrain for %s\n\nIt is %d by %d samples, %.*g m apart, from %.*g to %.*g m "
                "above the sea.\n\n%s",
                facts->engine->title, window->width, window->height, FIGURES, window->spacing,
                FIGURES, facts->ground.range.min, FIGURES, facts->ground.range.max,
                facts->engine->steps);
        print_table(stream, "Setting | Value", numbers);
        print_table(stream, "File | What it holds", facts->files);
        fputs("\nEvery PNG has north at the top, and a pixel for each sample of the heights.\n"
              "A river's points are metres east and south of the north-west sample, and then up. "
              "Each row of\n"
              "`to_engine` in `import.json`, times (east, south, up, 1), gives one of the engine's "
              "coordinates.\n"
              "`manifest.json` has the request that makes each file again.\n",
              stream);
        text = blob_close(stream, &text);
    }
    json_decref(numbers);
    return text;
}
