/* The `camera` view: perspective from the middle of the window, out to the horizon.
 *
 * The ground comes as nested windows around the camera, each at twice the spacing of the last and
 * cut to the field of view. Everything is relative to the camera and nothing is kept, so any
 * position costs the same.
 */
#include "render/views/solid.h"
#include "render/views/triangle_tree.h"

extern const char shaders_meshes_camera_vert_glsl[];

#define SLOPE_GAIN 2
#define AUTO_SLOPE 0.1 /* with exaggeration=auto, over as far as the altitude */

static const struct fineness {
    int split;        /* of the mesh */
    double sharpness; /* samples to a pixel, across the line of sight, where a level is at its
                         finest */
    double samples;   /* the most in all the levels together */
} finenesses[] = {
    {40, 0.55, 5e6}, {120, 0.85, 1e7}, /* for dressed ground */
};

/* Metres: below the tallest trees, a camera stands in a clearing of this radius. */
#define TREETOPS 30
#define CLEARING 45

enum { MARGIN = 12 }; /* samples, for slopes and for triangles that straddle the edge of the view */

#define BEYOND_FAR 1.05 /* how far the mesh reaches */

enum { ALTITUDE, HEADING, PITCH, FOV, FAR };

static const struct param params[] = {
    [ALTITUDE] = {"altitude", PARAM_NUMBER, "1000", 0.5, 1e6,
                  .description = "Metres above the ground or the sea."},
    [HEADING] = {"heading", PARAM_NUMBER, "0", -360, 360,
                 .description = "The bearing that it looks along."},
    [PITCH] = {"pitch", PARAM_NUMBER, "-10", -90, 90,
               .description = "Degrees above level. Negative looks down."},
    [FOV] = {"fov", PARAM_NUMBER, "50", 10, 120,
             .description = "Degrees from the top of the picture to its bottom."},
    [FAR] =
        {"far", PARAM_NUMBER, NULL, 10, 5e7,
         .description =
             "Metres to where the haze hides all. Defaults to 60 km and 30 times the altitude."},
};

struct camera {
    struct solid solid;
    const struct triangle_tree *tree;
    double heading, pitch, half_field; /* radians */
    double focal[2];                   /* 1 over the tangent of half the field, across and up */
    double spread; /* radians to either side of the heading that can be seen on the ground */
    double altitude, far;
};

static void settle(struct picture *picture) {
    struct settings *own = &picture->view_settings;
    settings_derive(own, FAR, 60000 + 30 * settings_number(own, ALTITUDE));
}

static struct camera aim(const struct scene *scene) {
    const struct settings *own = &scene->picture->view_settings;
    struct camera camera = {
        .heading = settings_number(own, HEADING) * DEGREE,
        .pitch = settings_number(own, PITCH) * DEGREE,
        .half_field = settings_number(own, FOV) * DEGREE / 2,
        .altitude = settings_number(own, ALTITUDE),
        .far = settings_number(own, FAR),
    };
    camera.focal[1] = 1 / tan(camera.half_field);
    camera.focal[0] = camera.focal[1] * scene->window.height / scene->window.width;
    /* The widest is at the corners that lean farthest towards straight up or down. */
    double ahead = cos(camera.pitch) - fabs(sin(camera.pitch)) / camera.focal[1];
    camera.spread = ahead > 0 ? atan2(1 / camera.focal[0], ahead) : PI;
    return camera;
}

/* How far the field of view reaches along a bearing, as a share of its radius. */
static double reach_along(const struct camera *camera, double bearing) {
    double apart = fabs(remainder(bearing - camera->heading, 2 * PI));
    return MAX(cos(MAX(apart - camera->spread, 0)), 0);
}

/* Returns the samples from the middle of the cell to where the ticks were. */
static float centre_on_cell(int64_t *ticks) {
    int64_t off = (*ticks & (WINDOW_TICKS - 1)) - WINDOW_TICKS / 2;
    *ticks -= off;
    return (float)off / WINDOW_TICKS;
}

/* Level 0 serves out to about the altitude, and the last level out to `far`. */
static void nest_levels(struct camera *camera, const struct scene *scene, double radius) {
    struct solid *solid = &camera->solid;
    int reach[4];
    for (int quarter = 0; quarter < 4; quarter++)
        reach[quarter] =
            (int)(radius * MIN(reach_along(camera, quarter * PI / 2) + 0.04, 1)) + MARGIN;
    const struct window *picture = &scene->window;
    double x = (window_x(picture, 0) + window_x(picture, picture->width - 1)) / 2;
    double y = (window_y(picture, 0) + window_y(picture, picture->height - 1)) / 2;
    double unit = scene->ground.has_cells ? scene->ground.extent : 1;
    double spacing =
        unit * exp2(ceil(log2(MAX(WINDOW_MIN_SPACING, camera->altitude / radius) / unit)));
    solid->level_count =
        (int)CLAMP(ceil(log2(camera->far / (radius * spacing))) + 2, 2, SOLID_LEVELS_MAX);
    for (int level = 0; level < solid->level_count; level++) {
        struct window at_camera = window_at(x, y, ldexp(spacing, level), 1, 1);
        if (scene->ground.has_cells) {
            solid->shifts[level][0] = centre_on_cell(&at_camera.x_ticks);
            solid->shifts[level][1] = centre_on_cell(&at_camera.y_ticks);
        }
        solid->levels[level] = window_part(&at_camera, -reach[3], -reach[0],
                                           reach[3] + reach[1] + 1, reach[0] + reach[2] + 1);
    }
    solid->origin[0] = (float)reach[3];
    solid->origin[1] = (float)reach[0];
    solid->detail_radius = (float)radius;
    solid->clearing =
        (struct clearing){x, y, camera->altitude < TREETOPS * scene->exaggeration ? CLEARING : 0};
}

static struct camera lay_out(const struct scene *scene) {
    struct camera camera = aim(scene);
    struct solid *solid = &camera.solid;
    double focal_pixels = camera.focal[1] * scene->window.height / 2;
    const struct fineness *fineness = &finenesses[scene_is_dressed(scene)];
    double radius = CLAMP(fineness->sharpness * focal_pixels, 32, 1400);
    do {
        nest_levels(&camera, scene, radius);
        radius *= 0.9;
    } while ((double)window_samples(&solid->levels[0]) * solid->level_count > fineness->samples);
    solid->pixel_samples = (float)(solid->detail_radius / focal_pixels);
    return camera;
}

/* The part of a level that the haze does not hide. Of width 0, if that is all of it. */
static struct window within_sight(const struct camera *camera, const struct window *level) {
    double reach =
        MIN(BEYOND_FAR * camera->far / level->spacing + MARGIN, level->width + level->height);
    int first[2], count[2];
    for (int axis = 0; axis < 2; axis++) {
        int middle = (int)camera->solid.origin[axis], side = axis ? level->height : level->width;
        first[axis] = MAX(middle - (int)reach, 0);
        count[axis] = MIN(middle + (int)reach + 1, side) - first[axis];
    }
    if (count[0] == level->width && count[1] == level->height)
        return (struct window){0};
    return window_part(level, first[0], first[1], count[0], count[1]);
}

static void plan(struct scene *scene) {
    height_exaggerate(scene, aim(scene).altitude, AUTO_SLOPE);
    struct camera camera = lay_out(scene);
    solid_need(scene, &camera.solid);
    for (int level = 0; level < camera.solid.level_count; level++)
        scene->fields[level].seen = within_sight(&camera, &scene->fields[level].window);
}

static void draw_mesh(const struct program *program, const struct solid *solid) {
    const struct camera *camera = CONTAINER_OF(solid, const struct camera, solid);
    /* The core covers level 0's half, and the mesh reads the levels that suit its own spacing. */
    double split = camera->tree->split, ring_samples = solid->detail_radius / 2 / (2 * split);
    int rings = (int)MAX(ceil(log2(BEYOND_FAR * solid->far / (ring_samples * split * sqrt(2)))), 1);
    PROGRAM_SET(program, "u_ring_samples", (float)ring_samples);
    PROGRAM_SET(program, "u_mesh_radius", MIN(solid->detail_radius, 4.0F * (float)split));
    PROGRAM_SET(program, "u_ahead", (float)sin(camera->heading), (float)-cos(camera->heading));
    PROGRAM_SET(program, "u_pitch", (float)cos(camera->pitch), (float)sin(camera->pitch));
    PROGRAM_SET(program, "u_focal", (float)camera->focal[0], (float)camera->focal[1]);
    PROGRAM_SET(program, "u_eye", solid->eye);
    PROGRAM_SET(program, "u_depth_range", (float)(camera->altitude * 1e-3),
                (float)(4 * (camera->far + camera->altitude) + 2e7));
    triangle_tree_draw(camera->tree, camera->spread, rings);
}

/* The highest of the levels that the mesh may read under the camera, so that it is never buried. */
static double ground_below(const struct scene *scene, const struct solid *solid) {
    double highest = 0;
    int below = (int)solid->origin[1] * solid->levels[0].width + (int)solid->origin[0];
    for (int level = 0; level < MIN(solid->level_count, 3); level++)
        highest = MAX(highest, scene->fields[level].samples[LAYER_ELEVATION][below]);
    return highest;
}

static bool draw(struct canvas *canvas, void *state, const struct scene *scene,
                 struct error *error) {
    struct triangle_tree *tree = (struct triangle_tree *)state + scene_is_dressed(scene);
    if (!tree->array)
        triangle_tree_build(tree, finenesses[scene_is_dressed(scene)].split, scene->scratch);
    struct camera camera = lay_out(scene);
    camera.tree = tree;
    struct solid *solid = &camera.solid;
    solid->eye = (float)(ground_below(scene, solid) * scene->exaggeration + camera.altitude);
    solid_aim(solid, camera.heading, camera.pitch, 2 / (camera.focal[1] * scene->window.height));
    solid->slope_gain =
        (struct slope_gain){SLOPE_GAIN, scene->ground.relief_follows_height ? 0.6F : 0};
    solid->level_sea = true;
    /* With room at the top, so that the ground around a summit is not all white. */
    double lowest = scene->ground.min_elevation, range = scene->ground.max_elevation - lowest;
    solid->heights = (struct bounds){(float)lowest, (float)(lowest + 1.25 * range)};
    solid->altitude = (float)(camera.altitude / solid->levels[0].spacing);
    solid->far = (float)(camera.far / solid->levels[0].spacing);
    solid->sky[0] = (float)(sin(camera.pitch + camera.half_field) / cos(camera.half_field));
    solid->sky[1] = (float)(sin(camera.pitch - camera.half_field) / cos(camera.half_field));
    solid->vertex_shader = shaders_meshes_camera_vert_glsl;
    solid->draw_mesh = draw_mesh;
    return solid_draw(canvas, scene, solid, error);
}

const struct view camera_view = {
    .name = "camera",
    .description = "Perspective from x and y, or from center, out to the horizon.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_views_solid_glsl,
    .cost = 800,
    .fixed_cost = 0.6,
    .largest_side = 4096,
    .from_a_point = true,
    .settle = settle,
    .plan = plan,
    .state_size = COUNT(finenesses) * sizeof(struct triangle_tree),
    .band_rows = solid_band_rows,
    .memory = solid_memory,
    .draw = draw,
};
