#include "render/views/solid.h"

#include "render/inputs.h"

extern const char shaders_levels_glsl[], shaders_meshes_surface_frag_glsl[], shaders_cover_glsl[],
    shaders_smooth_edges_glsl[];

enum {
    LEVELS_ACROSS = 4,     /* as in levels.glsl */
    BAND_PIXELS = 1 << 21, /* of the picture */
    BAND_MARGIN = 8,       /* pixels of the picture; more than any line or blur is wide */
    BYTES_PER_SAMPLE = 12, /* in the textures of the levels */
    BYTES_PER_PIXEL = 28,  /* in the four targets */
};

_Static_assert(SOLID_LEVELS_MAX == 28, "levels.glsl has room for the shifts of so many");

/* Some rows of the picture, and their size with a margin above and below. */
struct band {
    int first_row, rows;
    int width, height;
};

void solid_need(struct scene *scene, const struct solid *solid) {
    for (int level = 0; level < solid->level_count; level++) {
        const struct window *window = &solid->levels[level];
        inputs_need(scene, *window, window->spacing * solid->pixel_samples * scene->picture->scale)
            ->clearing = solid->clearing;
    }
    if (scene_is_dressed(scene) && solid->level_count == 1)
        daylight_need(scene, &solid->levels[0]);
}

/* Nested levels are shaded by every other one beyond them, and a lone one by fields of its own. */
static void upload_levels(struct canvas *canvas, const struct scene *scene,
                          const struct solid *solid) {
    int width = solid->levels[0].width, height = solid->levels[0].height;
    int step = solid->level_count > 1 ? 2 : 1;
    inputs_reserve(canvas, scene, MIN(solid->level_count, LEVELS_ACROSS) * width,
                   ((solid->level_count - 1) / LEVELS_ACROSS + 1) * height);
    for (int level = 0; level < solid->level_count; level++) {
        struct daylight inputs =
            inputs_of(scene, level, level + step, step, (scene->field_count - 1 - level) / step);
        inputs_store(canvas, &inputs, level % LEVELS_ACROSS * width,
                     level / LEVELS_ACROSS * height);
    }
}

static void set_sight(const struct program *program, const struct scene *scene,
                      const struct solid *solid, const struct band *band) {
    float corner[3], top = (float)(band->first_row - BAND_MARGIN) - (float)scene->window.height / 2;
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = solid->sight[0][axis] - solid->sight[1][axis] * (float)band->width / 2 +
                       solid->sight[2][axis] * top;
    program_set_floats(program, "u_sight", corner);
    program_set_floats(program, "u_sight_right", solid->sight[1]);
    program_set_floats(program, "u_sight_down", solid->sight[2]);
    PROGRAM_SET(program, "u_eye", solid->eye);
}

static float sea_level(const struct solid *solid) {
    return solid->level_sea ? 0 : -1e9F;
}

static void set_levels(const struct program *program, const struct solid *solid) {
    PROGRAM_SET(program, "u_level_size", (float)solid->levels[0].width,
                (float)solid->levels[0].height);
    PROGRAM_SET(program, "u_level_origin", solid->origin[0] + 0.5F, solid->origin[1] + 0.5F);
    program_set_floats(program, "u_level_shifts[0]", solid->shifts[0]);
    PROGRAM_SET(program, "u_last_level", (float)(solid->level_count - 1));
    PROGRAM_SET(program, "u_spacing", (float)solid->levels[0].spacing);
    PROGRAM_SET(program, "u_sea_level", sea_level(solid));
}

static const char *variant(const struct solid *solid) {
    return solid->far > 0 ? "#define PERSPECTIVE\n" : "";
}

static bool record_surface(struct canvas *canvas, const struct scene *scene,
                           const struct solid *solid, const struct band *band,
                           struct error *error) {
    const struct program *program =
        canvas_use(canvas, SOURCES(variant(solid), shaders_levels_glsl, solid->vertex_shader),
                   SOURCES(shaders_meshes_surface_frag_glsl), error);
    if (!program)
        return false;
    float height = (float)scene->window.height, rows = (float)band->height;
    float centre = (float)(band->first_row - BAND_MARGIN) + rows / 2;
    set_levels(program, solid);
    PROGRAM_SET(program, "u_band", height / rows, (height - 2 * centre) / rows);
    PROGRAM_SET(program, "u_exaggeration", (float)scene->exaggeration);
    canvas_target(canvas, TEXTURE_SEEN, true, band->width, band->height);
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, -1});
    glClearBufferfv(GL_DEPTH, 0, (const float[]){1});
    glEnable(GL_DEPTH_TEST);
    solid->draw_mesh(program, solid);
    glDisable(GL_DEPTH_TEST);
    return true;
}

static enum texture_role band_target(const struct picture *picture) {
    return picture->style->colour == COLOUR_LINEAR_LIGHT ? TEXTURE_BAND_SRGB : TEXTURE_BAND_RGB;
}

static bool colour_surface(struct canvas *canvas, const struct scene *scene,
                           const struct solid *solid, const struct band *band,
                           struct error *error) {
    const struct style *style = scene->picture->style;
    const struct program *program =
        canvas_use_style(canvas, scene, variant(solid), shaders_levels_glsl, error);
    if (!program)
        return false;
    float up_per_row = (solid->sky[1] - solid->sky[0]) / (float)scene->window.height;
    set_levels(program, solid);
    set_sight(program, scene, solid, band);
    PROGRAM_SET(program, "u_height_range", solid->heights.lowest, solid->heights.highest);
    PROGRAM_SET(program, "u_detail_radius", solid->detail_radius);
    PROGRAM_SET(program, "u_slope_gain", solid->slope_gain.everywhere, solid->slope_gain.lowlands);
    PROGRAM_SET(program, "u_pixel_samples", solid->pixel_samples);
    PROGRAM_SET(program, "u_linear_light", style->colour == COLOUR_LINEAR_LIGHT);
    PROGRAM_SET(program, "u_grey", style->colour == COLOUR_GREY);
    PROGRAM_SET(program, "u_floor", style->level_sea ? -1e9F : sea_level(solid));
    PROGRAM_SET(program, "u_last_texel", (float)(band->width - 1), (float)(band->height - 1));
    program_set_floats(program, "u_strata", solid->strata);
    PROGRAM_SET(program, "u_camera", solid->far, solid->altitude);
    PROGRAM_SET(program, "u_ray", up_per_row,
                solid->sky[0] + up_per_row * (float)(band->first_row - BAND_MARGIN));
    canvas_cover(canvas, band_target(scene->picture), band->width, band->height);
    return true;
}

/* The band is read as plain bytes, since decoding sRGB for every tap would cost more than the
 * rest of the filter. */
static bool smooth_edges(struct canvas *canvas, const struct scene *scene, const struct band *band,
                         struct error *error) {
    const struct program *program =
        canvas_use(canvas, SOURCES(shaders_cover_glsl), SOURCES(shaders_smooth_edges_glsl), error);
    if (!program)
        return false;
    PROGRAM_SET(program, "u_band_place", BAND_MARGIN, (float)band->width);
    texture_read_as_stored(&canvas->textures[band_target(scene->picture)], TEXTURE_BAND_RGB);
    canvas_cover(canvas, TEXTURE_RGB, band->width, band->rows);
    return true;
}

void solid_aim(struct solid *solid, double heading, double pitch, double pixel) {
    double east = sin(heading), south = -cos(heading);
    const double ways[3][3] = {{east * cos(pitch), south * cos(pitch), sin(pitch)},
                               {-south, east, 0},
                               {east * sin(pitch), south * sin(pitch), -cos(pitch)}};
    for (int way = 0; way < 3; way++)
        for (int axis = 0; axis < 3; axis++)
            solid->sight[way][axis] = (float)(ways[way][axis] * (way ? pixel : 1));
}

int solid_band_rows(int width) {
    return BAND_PIXELS / width;
}

size_t solid_memory(const struct scene *scene) {
    size_t count = 0; /* fields that only cast shadows have fewer layers, and no texture */
    for (int i = 0; i < scene->field_count; i++)
        count += scene->fields[i].layers == scene->fields[0].layers;
    size_t levels = (count + LEVELS_ACROSS - 1) / LEVELS_ACROSS * MIN(count, LEVELS_ACROSS);
    size_t rows =
        (size_t)MIN(scene->window.height, solid_band_rows(scene->window.width)) + 2 * BAND_MARGIN;
    return levels * window_samples(&scene->fields[0].window) * BYTES_PER_SAMPLE +
           rows * (size_t)scene->window.width * BYTES_PER_PIXEL;
}

bool solid_draw(struct canvas *canvas, const struct scene *scene, const struct solid *solid,
                struct error *error) {
    struct band band = {scene->first_row, scene->rows, scene->window.width,
                        scene->rows + 2 * BAND_MARGIN};
    upload_levels(canvas, scene, solid);
    return record_surface(canvas, scene, solid, &band, error) &&
           colour_surface(canvas, scene, solid, &band, error) &&
           smooth_edges(canvas, scene, &band, error);
}
