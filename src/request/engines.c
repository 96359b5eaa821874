/* The limits are those of Unity's terrain inspector, of Epic's Landscape Technical Guide, and of
 * Terrain3D's source. */
#include "request/engines.h"

#include "base/json.h"
#include "base/text.h"
#include "request/data.h"

#define SIZES(...) ((const int[]){__VA_ARGS__, 0})

static double span_of(const struct engine_ground *ground, int samples) {
    return ground->window.spacing * (samples - 1);
}

static double relief_of(const struct engine_ground *ground) {
    return ground->range.max - ground->range.min;
}

static json_t *numbers_of(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_push(&list, json_from_number(numbers[i]));
    return list;
}

#define NUMBERS(...)                                                                               \
    numbers_of((const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))
#define SET_AXES(axes, ...) memcpy(axes, (const double[3][4]){__VA_ARGS__}, sizeof(double[3][4]))

static bool unity_takes(int samples) {
    return samples >= 33 && __builtin_popcount((unsigned)samples - 1) == 1;
}

static json_t *unity_numbers(const struct engine_ground *ground) {
    double span = span_of(ground, ground->window.width);
    return json_pack("{ss si ss sb so so}", "Depth", "Bit 16", "Resolution", ground->window.width,
                     "Byte Order", "Windows", "Flip Vertically", false, "Terrain Size",
                     NUMBERS(span, relief_of(ground), span), "Position",
                     NUMBERS(0, ground->range.min, 0));
}

static void unity_axes(const struct engine_ground *ground, double axes[3][4]) {
    SET_AXES(axes, {1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, span_of(ground, ground->window.height)});
}

/* A side is up to 32 components, each of one or two sections of 2^n − 1 quads. */
struct landscape_parts {
    int quads, sections, components; /* all 0 if it cannot be so divided */
};

static struct landscape_parts unreal_parts(int samples) {
    static const int usual_first[] = {63, 127, 255, 31, 15, 7};
    for (size_t i = 0; i < COUNT(usual_first); i++) {
        for (int sections = 2; sections > 0; sections--) {
            int component = usual_first[i] * sections;
            if (samples > 1 && (samples - 1) % component == 0 && samples - 1 <= 32 * component)
                return (struct landscape_parts){usual_first[i], sections,
                                                (samples - 1) / component};
        }
    }
    return (struct landscape_parts){0};
}

static bool unreal_takes(int samples) {
    return unreal_parts(samples).quads > 0;
}

/* In centimetres. At a scale of 100, each of the 16 bits' steps is 1/128 m, and 32768 is at the
 * actor. */
static json_t *unreal_numbers(const struct engine_ground *ground) {
    struct landscape_parts parts = unreal_parts(ground->window.width);
    double across = 100 * ground->window.spacing, step = 100 * relief_of(ground) / 65535;
    return json_pack(
        "{so so so so so so}", "Location", NUMBERS(0, 0, 100 * ground->range.min + 32768 * step),
        "Scale", NUMBERS(across, across, 128 * step), "Section Size",
        json_sprintf("%dx%d Quads", parts.quads, parts.quads), "Sections Per Component",
        json_sprintf("%dx%d", parts.sections, parts.sections), "Number of Components",
        NUMBERS(parts.components, parts.components), "Overall Resolution",
        NUMBERS(ground->window.width, ground->window.height));
}

static void unreal_axes(const struct engine_ground *ground, double axes[3][4]) {
    double half = 50 * span_of(ground, ground->window.width);
    SET_AXES(axes, {100, 0, 0, -half}, {0, 100, 0, -half}, {0, 0, 100, 0});
}

/* It holds 16 regions to either side of the origin. */
static double godot_start(const struct engine_ground *ground, int samples) {
    return samples > 4096 ? -4096 * ground->window.spacing : 0;
}

static json_t *godot_numbers(const struct engine_ground *ground) {
    const struct window *window = &ground->window;
    return json_pack(
        "{so so so so}", "Vertex Spacing", json_from_number(window->spacing), "Import Position",
        NUMBERS(godot_start(ground, window->width), godot_start(ground, window->height)),
        "R16 Range", NUMBERS(ground->range.min, ground->range.max), "R16 Size",
        NUMBERS(window->width, window->height));
}

static void godot_axes(const struct engine_ground *ground, double axes[3][4]) {
    SET_AXES(axes, {1, 0, 0, godot_start(ground, ground->window.width)}, {0, 0, 1, 0},
             {0, 1, 0, godot_start(ground, ground->window.height)});
}

static json_t *blender_numbers(const struct engine_ground *ground) {
    double width = span_of(ground, ground->window.width),
           depth = span_of(ground, ground->window.height);
    return json_pack("{so so si so so}", "Clip End",
                     json_from_number(ceil(4 * MAX(MAX(width, depth), relief_of(ground)))),
                     "Grid Size", NUMBERS(width, depth), "Midlevel", 0, "Strength",
                     json_from_number(relief_of(ground)), "Location Z",
                     json_from_number(ground->range.min));
}

static void blender_axes(const struct engine_ground *ground, double axes[3][4]) {
    SET_AXES(axes, {1, 0, 0, -span_of(ground, ground->window.width) / 2},
             {0, -1, 0, span_of(ground, ground->window.height) / 2}, {0, 0, 1, 0});
}

static const struct game_engine engines[] = {
    {"unity", "Unity", SIZES(33, 65, 129, 257, 513, 1025, 2049, 4097), 1025, 4097, unity_takes,
     .is_square = true, .spacing = {0, INFINITY}, .widest = 100000, .tallest = 10000,
     .extension = "raw", .south_first = true, .convention = "opengl", .has_splats = true,
     .steps = "1. In a terrain's **Terrain Settings**, choose **Import Raw** and `height.raw`, and "
              "type the numbers.\n"
              "2. Set the terrain's **Position**, which puts the sea at 0.\n"
              "3. Import the PNGs with **Non-Power of 2** set to None, and all but `colour.png` "
              "with sRGB off.\n"
              "4. Give the terrain seven layers, in the order of the splat maps' channels, and "
              "import those maps with the "
              "Terrain Toolbox of the Terrain Tools package.\n",
     .numbers = unity_numbers, .axes = unity_axes},
    {"unreal", "Unreal", SIZES(127, 253, 505, 1009, 2017, 4033, 8129), 1009, 8161, unreal_takes,
     .is_square = true, .spacing = {0, INFINITY}, .widest = INFINITY, .tallest = INFINITY,
     .extension = "r16", .convention = "directx",
     .steps = "1. In **Landscape** mode, choose **Import from File** and `height.r16`, and type "
              "the numbers.\n"
              "2. Choose a material with a layer for each cover, and give each layer its "
              "`weight_*.png`.\n",
     .numbers = unreal_numbers, .axes = unreal_axes},
    /* Its regions are 256 samples a side, and a part of one would be filled with level ground. */
    {"godot", "Godot Terrain3D", SIZES(256, 512, 1024, 2048, 4096, 8192), 1024, 8192,
     .size_step = 256, .spacing = {0.25, 100}, .widest = INFINITY, .tallest = INFINITY,
     .extension = "r16", .convention = "opengl", .has_splats = true,
     .steps = "1. Open `addons/terrain_3d/tools/importer.tscn`, and set **Vertex Spacing** first.\n"
              "2. Choose `height.r16` and `colour.png`, type the other numbers, and press **Run "
              "Import**.\n"
              "3. Choose a **Destination Directory** and press **Save to Disk**, or the import is "
              "lost.\n"
              "4. Give your own Terrain3D node that **Data Directory** and the same **Vertex "
              "Spacing**.\n"
              "5. Terrain3D imports no splat maps, so read those in a shader or a script.\n",
     .numbers = godot_numbers, .axes = godot_axes},
    {"blender", "Blender", SIZES(129, 257, 513, 1025, 2049), 1025, 2049, .size_step = 1,
     .spacing = {0, INFINITY}, .widest = INFINITY, .tallest = INFINITY, .extension = "png",
     .convention = "opengl", .has_splats = true, .has_mesh = true,
     .steps = "1. Choose **File > Import > glTF 2.0** and `terrain.glb`. It is in metres, with "
              "north along Y.\n"
              "2. Raise the view's and the camera's **Clip End**.\n"
              "3. Every PNG fits its UV map. Set all but `colour.png` to Non-Color, with Channel "
              "Packed alpha.\n"
              "4. The other numbers are for a grid with a Displace modifier and `height.png`, "
              "instead of the mesh.\n",
     .numbers = blender_numbers, .axes = blender_axes},
};

const struct game_engine *game_engine_at(size_t index) {
    return index < COUNT(engines) ? &engines[index] : NULL;
}

static const char *engine_name_at(size_t index) {
    return game_engine_at(index) ? game_engine_at(index)->name : NULL;
}

static const struct param params[] = {
    [KIT_ENGINE] = {"engine", PARAM_CHOICE, NULL, .word_at = engine_name_at,
                    .description = "What the kit is for."},
    [KIT_SEA] = {SEA_PARAM},
};

const struct param_table kit_params = PARAM_TABLE(params);

static bool takes(const struct game_engine *engine, int samples) {
    return samples >= 2 && samples <= engine->largest_size &&
           (engine->size_step ? samples % engine->size_step == 0 : engine->takes_size(samples));
}

static bool check_side(const struct game_engine *engine, const char *name, int samples,
                       struct error *error) {
    if (takes(engine, samples))
        return true;
    int nearest = samples;
    for (int away = 1; nearest < 1 || !takes(engine, nearest); away++)
        nearest = samples + (away % 2 ? away / 2 + 1 : -away / 2);
    return error_invalid(error, name, "%s does not take a %s of %d; the nearest that it does is %d",
                         engine->title, name, samples, nearest);
}

bool game_engine_check(const struct game_engine *engine, const struct window *window,
                       struct error *error) {
    if (!check_side(engine, "width", window->width, error))
        return false;
    if (engine->is_square && window->height != window->width)
        return error_invalid(error, "height",
                             "%s takes only a square; give height=%d, or leave it out",
                             engine->title, window->width);
    double steps = window->width - 1, widest = MIN(engine->spacing.max, engine->widest / steps);
    double nearest = CLAMP(window->spacing, engine->spacing.min, widest);
    return check_side(engine, "height", window->height, error) &&
           (fabs(nearest / window->spacing - 1) < 1e-9 ||
            error_invalid(
                error, "span",
                "%s would clamp a span of %.10g m; the nearest that it takes is span=%.10g",
                engine->title, window->spacing * steps, nearest * steps));
}
