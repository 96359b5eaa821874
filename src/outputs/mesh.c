/* The `mesh` output: a window as triangles, with its natural colours.
 *
 * Each step meshes one block. Blocks share their sides, and are cut alike in every window of one
 * size, so neighbouring windows share their border vertices too. A last step writes the file.
 */
#include "base/clock.h"
#include "base/samples.h"
#include "base/text.h"
#include "outputs/raster.h"
#include "shapes/contours.h"
#include "shapes/tin.h"

enum {
    BLOCK = 256, /* steps along a side */
    VERTICES_MAX = 3 * (1 << 19),
    AUTO_ERRORS = 20, /* in the interval of contours */
};

/* The piece's drafts. The last has the number of the vertex at each sample of the row that blocks
 * share, and then of the column. */
enum { VERTICES, CORNERS, PIXELS, SEAMS };

static const struct {
    size_t usual_sample, vertex; /* bytes in the file */
    double nanoseconds;          /* to mesh and write a sample, at worst */
} costs = {.usual_sample = 10,
           .vertex = sizeof(struct mesh_vertex) + 6 * sizeof(uint32_t),
           .nanoseconds = 500};

static bool settle(struct request *request, const struct policy *policy, struct args *args,
                   struct error *error) {
    return data_check_unused(&request->data, request->format, error) &&
           settings_read(&request->own, &mesh_params, args, error) &&
           placement_resolve(&request->placement, &request->world, DATA_WIDTH,
                             MIN(policy->heightmap_side, MESH_SIDE_MAX), error) &&
           placement_require_area(&request->placement.window, error);
}

static struct revision revision_at(const struct request *request, size_t index) {
    (void)request;
    return (struct revision){index == 0 ? "style_revision" : NULL, DRESS_REVISION};
}

static double max_error(const struct file *file) {
    const struct settings *own = &file->request->own;
    return settings_word(own, MESH_MAX_ERROR) == NO_WORD
               ? settings_number(own, MESH_MAX_ERROR)
               : contours_interval(&file->request->world, file->window.spacing) / AUTO_ERRORS;
}

/* With a sample more all round, for the normals. */
static struct field field_for(const struct window *window) {
    return (struct field){window_grown(window, 1),
                          LAYER_BIT(LAYER_ELEVATION) | LAYER_BIT(LAYER_WATER) |
                              LAYER_BIT(LAYER_COLOUR),
                          window->spacing, .flat_inland = true};
}

static int blocks_along(int samples) {
    return (samples - 2) / BLOCK + 1;
}

static int block_count(const struct window *window) {
    return blocks_along(window->width) * blocks_along(window->height);
}

static struct block block_at(const struct window *window, int index) {
    int column = index % blocks_along(window->width) * BLOCK,
        row = index / blocks_along(window->width) * BLOCK;
    return (struct block){column, row, MIN(BLOCK + 1, window->width - column),
                          MIN(BLOCK + 1, window->height - row)};
}

static struct cost cost(const struct request *request, const struct window *window) {
    struct window first = block_window(window, block_at(window, 0));
    struct field block = field_for(&first), whole = field_for(window);
    block.is_one_of_many = block_count(window) > 1;
    return (struct cost){block_count(window) * layers_cost(&request->world, &block).fill +
                             1e-9 * costs.nanoseconds * (double)window_samples(window),
                         layers_cost(&request->world, &whole).setup};
}

static bool cut(const struct file *file, struct cut *cut) {
    *cut = output_whole(file, costs.usual_sample * window_samples(&file->window));
    return true;
}

/* One block, with its terrain. */
struct patch {
    const struct file *file;
    struct block block;
    struct field field;
    struct tin_ground ground;
};

static void choose_surface(const struct patch *patch) {
    const struct field *field = &patch->field;
    if (settings_word(&patch->file->request->own, MESH_SEA) == SEA_FLAT)
        SIMD(samples_raise, field->samples[LAYER_ELEVATION], window_samples(&field->window), 0);
    else
        field_lower_to_beds(field);
}

static void copy_colours(const struct patch *patch, unsigned char *pixels) {
    struct block block = patch->block;
    for (ptrdiff_t row = 0; row < block.height; row++) {
        const float *colours =
            patch->field.samples[LAYER_COLOUR] + (row + 1) * patch->ground.stride + 1;
        unsigned char *out =
            pixels + 3 * ((block.row + row) * patch->file->window.width + block.column);
        for (int i = 0; i < block.width; i++)
            memcpy(out + 3 * i, &colours[i], 3);
    }
}

static struct mesh_vertex vertex_at(const struct patch *patch, struct tin_point point) {
    const struct window *window = &patch->file->window;
    ptrdiff_t stride = patch->ground.stride;
    const float *at = patch->ground.heights + point.row * stride + point.column;
    double column = patch->block.column + point.column, row = patch->block.row + point.row;
    double west = at[-1] - at[1], up = 2 * window->spacing, north = at[-stride] - at[stride];
    double length = sqrt(west * west + up * up + north * north);
    return (struct mesh_vertex){
        {(float)((column - (window->width - 1) / 2.0) * window->spacing), *at,
         (float)((row - (window->height - 1) / 2.0) * window->spacing)},
        {(float)(west / length), (float)(up / length), (float)(north / length)},
        {(float)((column + 0.5) / window->width), (float)((row + 0.5) / window->height)}};
}

/* A point on the block's north or west side has its number already, from the block across that. */
static bool number_points(const struct patch *patch, const struct tin *tin, uint32_t *numbers,
                          struct blob **drafts) {
    struct block block = patch->block;
    uint32_t *across = (uint32_t *)drafts[SEAMS]->bytes + block.column + block.column / BLOCK;
    uint32_t *down = (uint32_t *)(drafts[SEAMS]->bytes + drafts[SEAMS]->size) - (BLOCK + 1);
    for (int i = 0; i < tin->point_count; i++) {
        struct tin_point point = tin->points[i];
        bool in_west = point.column == 0 && block.column > 0,
             in_north = point.row == 0 && block.row > 0;
        struct mesh_vertex vertex = vertex_at(patch, point);
        numbers[i] = in_west    ? down[point.row]
                     : in_north ? across[point.column]
                                : (uint32_t)(slice_of(drafts[VERTICES]).size / sizeof vertex);
        if (!in_west && !in_north && !blob_append(&drafts[VERTICES], &vertex, sizeof vertex))
            return false;
    }
    for (int i = 0; i < tin->point_count; i++) {
        if (tin->points[i].row == block.height - 1)
            across[tin->points[i].column] = numbers[i];
        if (tin->points[i].column == block.width - 1)
            down[tin->points[i].row] = numbers[i];
    }
    return true;
}

static bool add_triangles(const struct patch *patch, struct scratch *scratch, struct blob **drafts,
                          struct error *error) {
    struct tin tin = tin_build(&patch->ground, scratch);
    uint32_t *numbers = SCRATCH_ARRAY(scratch, uint32_t, tin.point_count);
    uint32_t *corners = blob_extend(&drafts[CORNERS], sizeof *corners * (size_t)tin.corner_count);
    if (!corners || !number_points(patch, &tin, numbers, drafts))
        return error_no_memory(error);
    for (int i = 0; i < tin.corner_count; i++)
        corners[i] = numbers[tin.corners[i]];
    return drafts[VERTICES]->size <= VERTICES_MAX * sizeof(struct mesh_vertex) ||
           error_invalid(error, "max_error",
                         "within %s m this ground needs more than %d vertices; give a larger "
                         "max_error, or fewer samples",
                         numeral(max_error(patch->file)).text, VERTICES_MAX);
}

static bool add_block(const struct file *file, struct worker *worker, struct piece *piece,
                      struct error *error) {
    const struct window *whole = &file->window;
    struct patch patch = {file, block_at(whole, (int)piece->step)};
    struct window window = block_window(whole, patch.block);
    size_t seams = (size_t)(blocks_along(whole->width) + 1) * (BLOCK + 1);
    patch.field = field_for(&window);
    patch.field.is_one_of_many = block_count(whole) > 1;
    if (!worker_fill(worker, &file->request->world, &patch.field, piece, error))
        return false;
    if (piece->step == 0 && !(blob_extend(&piece->drafts[PIXELS], 3 * window_samples(whole)) &&
                              blob_extend(&piece->drafts[SEAMS], seams * sizeof(uint32_t))))
        return error_no_memory(error);
    double start = clock_seconds();
    patch.ground = (struct tin_ground){field_at(&patch.field, LAYER_ELEVATION, &window),
                                       patch.field.window.width, window.width, window.height,
                                       (float)max_error(file)};
    choose_surface(&patch);
    copy_colours(&patch, piece->drafts[PIXELS]->bytes);
    bool added = add_triangles(&patch, &worker->scratch, piece->drafts, error);
    piece->seconds[STAGE_ENCODE] += clock_lap(&start);
    piece->step++;
    piece->unfinished = true;
    return added;
}

static bool write_file(const struct file *file, struct scratch *scratch, struct piece *piece) {
    const struct format *png = format_named(CONTENT_PIXELS, "png");
    struct layout layout = raster_layout(file, (struct sample_type){3, 8});
    struct strip strip = {piece->drafts[PIXELS]->bytes, 0, layout.height};
    struct blob *picture = NULL;
    bool written = png->header(&layout, &picture) &&
                   png->compress(&layout, &strip, scratch, &picture) &&
                   png->trailer(strip.checksum, &picture) &&
                   file->request->format->write_mesh(&(struct mesh){piece->drafts[VERTICES],
                                                                    piece->drafts[CORNERS], picture,
                                                                    max_error(file)},
                                                     &piece->bytes);
    blob_release(picture);
    return written;
}

/* How long a block takes depends on its ground, so any but a small mesh goes in long steps. */
static bool make(const struct rows *rows, struct worker *worker, struct piece *piece,
                 struct error *error) {
    const struct file *file = rows->file;
    size_t samples = window_samples(&file->window);
    if (!piece_may_use(piece, 2 * MIN(samples, VERTICES_MAX) * costs.vertex + 15 * samples) ||
        (samples > BLOCK * BLOCK / 2 && !piece_may_take_long(piece)))
        return true;
    if (piece->step < (size_t)block_count(&file->window))
        return add_block(file, worker, piece, error);
    return write_file(file, &worker->scratch, piece) || error_no_memory(error);
}

const struct output mesh_output = {
    .name = "mesh",
    .path = "/v1/mesh",
    .description = "A window as triangles, with its natural colours.",
    .content = CONTENT_MESH,
    .extension = "glb",
    .groups = GROUP_MESH,
    .settle = settle,
    .revision_at = revision_at,
    .cost = cost,
    .cut = cut,
    .make = make,
};
