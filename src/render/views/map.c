/* The `map` view: north up, with high ground lifted straight up the picture. */
#include "base/text.h"
#include "render/heights.h"
#include "render/inputs.h"
#include "render/views/lift.h"

extern const char shaders_views_map_glsl[];

/* Every strip needs this many more rows of ground, so it is bounded. */
enum { LIFT_PIXELS_MAX = 1024 };

/* With exaggeration=auto, of the relief over a few pixels. The lift suits the zoom already. */
#define LIT_SLOPE 0.8

enum { LIFT };

static const struct param params[] = {
    [LIFT] = {"lift", PARAM_NUMBER, NULL, 0, 256,
              .description = "Pixels that the highest ground rises up the picture. 0 is flat, and "
                             "keeps everything at its true position. The default suits the style."},
};

/* A scene's fields. The base is only for local relief, and any for the daylight come last. */
enum { GROUND, BASE };

/* How a scene is laid out. Both plan() and draw() work it out. */
struct layout {
    float lift; /* pixels */
    int margin;
    bool needs_height, has_base;
    struct height_rule rule;
    struct window seen;   /* the picture and its margin */
    struct window ground; /* that, and the ground to the south that may rise into it */
};

static double lift_pixels(const struct picture *picture) {
    return settings_number(&picture->view_settings, LIFT) * picture->scale * picture->exaggeration;
}

static void settle(struct picture *picture) {
    settings_derive(&picture->view_settings, LIFT, picture->style->lift);
}

static bool check(const struct picture *picture, struct error *error) {
    if (lift_pixels(picture) <= LIFT_PIXELS_MAX)
        return true;
    return error_invalid(error, picture->exaggeration > 1 ? "exaggeration" : "lift",
                         "lift × scale × exaggeration is %s pixels, and must be at most %d",
                         numeral(lift_pixels(picture)).text, LIFT_PIXELS_MAX);
}

static struct layout lay_out(const struct scene *scene) {
    const struct picture *picture = scene->picture;
    struct layout layout = {.lift = (float)lift_pixels(picture)};
    layout.margin = (int)ceil(picture->style->reach * MAX(picture->scale, 1)) + 1;
    layout.needs_height = layout.lift > 0 || picture->style->needs & NEED_HEIGHT;
    layout.rule = height_rule_for(scene, scene->window.spacing);
    layout.seen = layout.ground = window_grown(&scene->window, layout.margin);
    layout.ground.height += lift_apron(layout.lift);
    layout.has_base = layout.needs_height && layout.rule.locality > 0;
    return layout;
}

static void plan(struct scene *scene) {
    if (!scene->picture->style->steepens)
        height_exaggerate(scene, 4 * scene->window.spacing * scene->picture->scale, LIT_SLOPE);
    struct layout layout = lay_out(scene);
    bool is_dressed = scene_is_dressed(scene);
    inputs_need(scene, is_dressed ? daylight_window(scene, &layout.ground) : layout.ground,
                scene->window.spacing * scene->picture->scale);
    if (layout.has_base)
        scene_need(scene, height_base_window(&layout.rule, &layout.ground));
    if (is_dressed)
        daylight_need(scene, &layout.ground);
}

/* Without what is there only to cast shadows. */
static struct field ground_of(const struct scene *scene, const struct layout *layout) {
    if (!scene_is_dressed(scene))
        return scene->fields[GROUND];
    struct field ground = {layout->ground, LAYER_BIT(LAYER_ELEVATION)};
    field_take_memory(&ground, scene->scratch);
    field_copy(&scene->fields[GROUND], ground.layers, &ground.window, &ground);
    return ground;
}

static const float *heights_seen(const struct scene *scene, const struct layout *layout) {
    float *heights = SCRATCH_ARRAY(scene->scratch, float, window_samples(&layout->ground));
    struct field ground = ground_of(scene, layout);
    SIMD(heights_fill, &layout->rule, &ground, &scene->fields[BASE], scene->scratch, heights);
    if (layout->lift == 0)
        return heights;
    float *seen = SCRATCH_ARRAY(scene->scratch, float, window_samples(&layout->seen));
    SIMD(lift_ground, heights, layout->seen.width, layout->seen.height, layout->lift,
         scene->scratch, seen);
    return seen;
}

static bool draw(struct canvas *canvas, void *state, const struct scene *scene,
                 struct error *error) {
    (void)state;
    struct layout layout = lay_out(scene);
    const struct program *program = canvas_use_style(canvas, scene, "", "", error);
    if (!program)
        return false;
    if (layout.needs_height)
        texture_upload(&canvas->textures[TEXTURE_HEIGHT], layout.seen.width, layout.seen.height,
                       heights_seen(scene, &layout));
    const struct window *ground = &scene->fields[GROUND].window;
    if (scene->picture->style->needs & ~NEED_HEIGHT) {
        int first = BASE + layout.has_base;
        struct daylight inputs = inputs_of(scene, GROUND, first, 1, scene->field_count - first);
        inputs_reserve(canvas, scene, ground->width, ground->height);
        inputs_store(canvas, &inputs, 0, 0);
    }
    PROGRAM_SET(program, "u_apron", (float)(layout.ground.x_ticks - ground->x_ticks) / WINDOW_TICKS,
                (float)(layout.ground.y_ticks - ground->y_ticks) / WINDOW_TICKS);
    PROGRAM_SET(program, "u_spacing", (float)scene->window.spacing);
    struct slope_gain gain = height_slope_gain(scene, scene->window.spacing);
    PROGRAM_SET(program, "u_slope_gain", gain.everywhere, gain.lowlands);
    PROGRAM_SET(program, "u_margin", (float)layout.margin);
    PROGRAM_SET(program, "u_lift_pixels", layout.lift);
    canvas_cover(canvas, canvas_output(scene->picture), scene->window.width, scene->window.height);
    return true;
}

const struct view map_view = {
    .name = "map",
    .description = "North up, with high ground lifted up the picture. The view of tiles.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_views_map_glsl,
    .cost = 15,
    .largest_side = 16385,
    .in_parts = true,
    .settle = settle,
    .check = check,
    .plan = plan,
    .draw = draw,
};
