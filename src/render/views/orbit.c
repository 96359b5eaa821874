/* The `orbit` view: the window as a block, seen in parallel projection from any side. One fixed
 * grid is displaced in the vertex shader, as in Amit Patel's noise canvas. */
#include "render/gl/mesh.h"
#include "render/views/solid.h"

extern const char shaders_meshes_orbit_vert_glsl[];

enum { GROUND_SIDE_MAX = 2048 }; /* samples; a larger window is taken at a coarser spacing */

/* Vertices, with the ring that hangs down: plain, and for ground with trees on it. */
static const int grid_sides[] = {320, 640};

#define FRAME_SHARE 0.94    /* of the picture that the block fills */
#define BASE_THICKNESS 0.02 /* below the lowest ground, as a share of the block's longer side */

#define AUTO_SLOPE 0.1 /* with exaggeration=auto, over a quarter of that side */

enum { TILT, ROTATE };

static const struct param params[] = {
    [TILT] = {"tilt", PARAM_NUMBER, "55", 0, 90, .description = "Degrees from overhead."},
    [ROTATE] = {"rotate", PARAM_NUMBER, "25", -360, 360,
                .description = "The bearing that is up in the picture."},
};

struct block_grid {
    GLuint array; /* 0 until built */
    int side, indices;
};

struct block {
    struct solid solid;
    const struct block_grid *grid;
    float samples[2]; /* from first to last */
    float bottom;
    float clip[3][4];
    float side_lights[2];
};

static struct block lay_out(const struct scene *scene) {
    const struct window *window = &scene->window;
    double coarser = MAX(1, (double)MAX(window->width, window->height) / GROUND_SIDE_MAX);
    struct block block = {
        .solid = {.level_count = 1,
                  .origin = {1, 1},
                  .detail_radius = 1,
                  .pixel_samples = (float)(1.25 / coarser),
                  .level_sea = scene->picture->style->level_sea},
        .samples = {(float)(MAX(window->width - 1, 1) / coarser),
                    (float)(MAX(window->height - 1, 1) / coarser)},
    };
    struct window ground =
        window_at(window_x(window, 0), window_y(window, 0), window->spacing * coarser,
                  (int)ceilf(block.samples[0]) + 1, (int)ceilf(block.samples[1]) + 1);
    block.solid.levels[0] = window_grown(&ground, 1);
    return block;
}

static void plan(struct scene *scene) {
    const struct window *window = &scene->window;
    height_exaggerate(scene, window->spacing * MAX(window->width, window->height) / 4, AUTO_SLOPE);
    struct block block = lay_out(scene);
    solid_need(scene, &block.solid);
}

/* Two triangles to a square, each ending on its outermost vertex: that one says if it is a side. */
static struct block_grid build_grid(int side, struct scratch *scratch) {
    int count = 6 * (side - 1) * (side - 1);
    uint32_t *indices = SCRATCH_ARRAY(scratch, uint32_t, count), *at = indices;
    enum { SWATH = 16 }; /* columns at a time, so that vertices are shaded about once */
    for (int first = 0; first < side - 1; first += SWATH) {
        for (int j = 0; j < side - 1; j++) {
            for (int i = first; i < MIN(first + SWATH, side - 1); i++) {
                int east = i < side / 2 ? 1 : -1, south = j < side / 2 ? side : -side;
                int outer = j * side + i + (east < 0) + (south < 0) * side;
                const int corners[] = {east, east + south, 0, south, east + south, 0};
                for (size_t k = 0; k < COUNT(corners); k++)
                    *at++ = (uint32_t)(outer + corners[k]);
            }
        }
    }
    return (struct block_grid){mesh_upload(NULL, 0, indices, (size_t)count), side, count};
}

static void draw_mesh(const struct program *program, const struct solid *solid) {
    const struct block *block = CONTAINER_OF(solid, const struct block, solid);
    PROGRAM_SET(program, "u_grid_side", (float)block->grid->side);
    PROGRAM_SET(program, "u_block_bottom", block->bottom);
    program_set_floats(program, "u_block_samples", block->samples);
    program_set_floats(program, "u_side_lights", block->side_lights);
    program_set_floats(program, "u_clip_x", block->clip[0]);
    program_set_floats(program, "u_clip_y", block->clip[1]);
    program_set_floats(program, "u_clip_z", block->clip[2]);
    glBindVertexArray(block->grid->array);
    mesh_draw(0, block->grid->indices, 1);
}

/* The part of a side that the block may fill, which leaves a few pixels even in a small picture. */
static double framed(double pixels) {
    return MAX(MIN(FRAME_SHARE * pixels, pixels - 10), pixels / 2);
}

/* Projects the block's bounding box, and scales that to the frame. `rise` is samples to a metre. */
static void project(struct block *block, const struct scene *scene, double rise, double top) {
    double tilt = settings_number(&scene->picture->view_settings, TILT) * DEGREE;
    double turn = settings_number(&scene->picture->view_settings, ROTATE) * DEGREE;
    const double axes[3][3] = {
        {cos(turn), sin(turn), 0},                                          /* right */
        {-sin(turn) * cos(tilt), cos(turn) * cos(tilt), -rise * sin(tilt)}, /* down */
        {sin(turn) * sin(tilt), -cos(turn) * sin(tilt), -rise * cos(tilt)}, /* away */
    };
    const double size[3] = {block->samples[0], block->samples[1], top - block->bottom};
    const double middle[3] = {size[0] / 2, size[1] / 2, (top + block->bottom) / 2};
    double reach[3] = {0};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 3; i++)
            reach[axis] += fabs(axes[axis][i]) * size[i] / 2;
    double width = scene->window.width, height = scene->window.height;
    double pixels = MIN(framed(width) / reach[0], framed(height) / reach[1]);
    const double scales[3] = {pixels / width, pixels / height, FRAME_SHARE / reach[2]};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            block->clip[axis][i] = (float)(axes[axis][i] * scales[axis]);
            block->clip[axis][3] -= (float)(axes[axis][i] * scales[axis] * middle[i]);
        }
    }
    solid_aim(&block->solid, turn, tilt - PI / 2, 0);
    block->side_lights[0] = (float)(0.75 + 0.3 * fabs(sin(turn)));
    block->side_lights[1] = (float)(0.75 + 0.3 * fabs(cos(turn)));
}

/* Heights span the block's own range, unless the style asks for the world's. */
static struct bounds height_range(const struct scene *scene, struct bounds found) {
    const struct picture *picture = scene->picture;
    struct bounds world = {(float)scene->ground.min_elevation, (float)scene->ground.max_elevation};
    if (picture->style->world_contrast && picture->style->world_contrast(&picture->style_settings))
        return world;
    found.highest = MAX(found.highest, found.lowest + 1e-4F * (world.highest - world.lowest));
    return found;
}

static bool draw(struct canvas *canvas, void *state, const struct scene *scene,
                 struct error *error) {
    struct block_grid *grid = (struct block_grid *)state + scene_is_dressed(scene);
    if (!grid->array)
        *grid = build_grid(grid_sides[scene_is_dressed(scene)], scene->scratch);
    struct block block = lay_out(scene);
    block.grid = grid;
    struct solid *solid = &block.solid;
    const struct field *ground = &scene->fields[0];
    struct bounds found =
        SIMD(samples_bounds, ground->samples[LAYER_ELEVATION], window_samples(&ground->window));
    /* With no exaggeration the block is a slab, whose sides still need some height. */
    double rise = MAX(scene->exaggeration, 1e-4) / ground->window.spacing;
    double thickness = BASE_THICKNESS * MAX(block.samples[0], block.samples[1]) / rise;
    block.bottom = (float)(found.lowest - thickness);
    if (solid->level_sea)
        found = (struct bounds){MAX(found.lowest, 0), MAX(found.highest, 0)};
    project(&block, scene, rise, found.highest);

    solid->heights = height_range(scene, found);
    solid->slope_gain = height_slope_gain(scene, scene->window.spacing);
    solid->strata[0] = block.bottom;
    solid->strata[1] = found.highest;
    solid->strata[2] = (float)(thickness / 2.5);
    solid->vertex_shader = shaders_meshes_orbit_vert_glsl;
    solid->draw_mesh = draw_mesh;
    return solid_draw(canvas, scene, solid, error);
}

const struct view orbit_view = {
    .name = "orbit",
    .description = "The window as a block in 3D, true to scale at exaggeration 1.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .shader = shaders_views_solid_glsl,
    .cost = 350,
    .fixed_cost = 0.15,
    .largest_side = 4096,
    .plan = plan,
    .state_size = COUNT(grid_sides) * sizeof(struct block_grid),
    .band_rows = solid_band_rows,
    .memory = solid_memory,
    .draw = draw,
};
