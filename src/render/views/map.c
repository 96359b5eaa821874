/* The `map` view: north up, with high ground lifted straight up the picture. */
#include "base/text.h"
#include "render/canvas.h"
#include "render/cover.h"
#include "render/heights.h"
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

/* A scene's fields. The base is only for local relief. */
enum { GROUND, BASE };

/* How a scene is laid out. Both plan() and draw() work it out. */
struct layout {
    float lift; /* pixels */
    int margin;
    bool needs_height;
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
    return layout;
}

static void plan(struct scene *scene) {
    if (!scene->picture->style->steepens)
        height_exaggerate(scene, 4 * scene->window.spacing * scene->picture->scale, LIT_SLOPE);
    struct layout layout = lay_out(scene);
    cover_need(scene, scene_need(scene, layout.ground),
               scene->window.spacing * scene->picture->scale);
    if (layout.needs_height && layout.rule.locality > 0)
        scene_need(scene, height_base_window(&layout.rule, &layout.ground));
}

static const float *heights_seen(const struct scene *scene, const struct layout *layout) {
    float *heights = SCRATCH_ARRAY(scene->scratch, float, window_samples(&layout->ground));
    SIMD(heights_fill, &layout->rule, &scene->fields[GROUND], &scene->fields[BASE], scene->scratch,
         heights);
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
    if (scene->picture->style->needs & NEED_ELEVATION)
        texture_upload(&canvas->textures[TEXTURE_ELEVATION], layout.ground.width,
                       layout.ground.height, scene->fields[GROUND].samples[LAYER_ELEVATION]);
    if (scene->picture->style->needs & NEED_COVER)
        texture_upload(&canvas->textures[TEXTURE_COVER], layout.ground.width, layout.ground.height,
                       cover_pack(&scene->fields[GROUND], scene->scratch));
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
    .largest_side = 8192,
    .in_parts = true,
    .settle = settle,
    .check = check,
    .plan = plan,
    .draw = draw,
};
