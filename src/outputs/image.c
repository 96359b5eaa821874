/* The `image` output: a picture in some style and view. */
#include "base/clock.h"
#include "outputs/raster.h"
#include "outputs/scenery.h"

/* With its apron, it fits the textures of any device that has OpenGL 4.3. */
enum { BLOCK_SIDE_MAX = 8192 };

static bool resolve_window(struct request *request, const struct policy *policy,
                           struct error *error) {
    const struct picture *picture = &request->picture;
    int side = MIN(policy->image_side, picture->view->largest_side);
    request->placement.is_indivisible = !picture->view->in_parts;
    if (picture->view->from_a_point)
        placement_look_from(&request->placement);
    return placement_resolve(&request->placement, &request->world, PICTURE_WIDTH,
                             output_side(request, side), error);
}

static bool settle(struct request *request, const struct policy *policy, struct args *args,
                   struct error *error) {
    return (request->tile_size ? picture_require_parts(&request->picture, args, error)
                               : resolve_window(request, policy, error)) &&
           picture_check(&request->picture, error);
}

static struct revision revision_at(const struct request *request, size_t index) {
    const struct revision revisions[] = {{"style_revision", request->picture.style->revision},
                                         {"view_revision", request->picture.view->revision},
                                         {NULL}};
    return revisions[index];
}

static struct cost cost(const struct request *request, const struct window *window) {
    double pixels = (double)window_samples(window);
    struct scene scene;
    scenery_plan(&scene, request, window);
    struct cost cost = scenery_cost(&scene, &request->world);
    cost.fill += picture_cost(&request->picture, pixels) + 1e-9 * request->format->cost * pixels;
    return cost;
}

static struct layout layout_of(const struct file *file) {
    return raster_layout(file, (struct sample_type){picture_channels(&file->request->picture), 8});
}

static bool cut(const struct file *file, struct cut *cut) {
    const struct view *view = file->request->picture.view;
    struct layout layout = layout_of(file);
    bool is_cut = raster_cut(file, &layout, true, cut);
    if (!view->in_parts)
        cut->blocks.height = view->band_rows(layout.width);
    cut->blocks.width = MIN(cut->blocks.width, BLOCK_SIDE_MAX);
    cut->blocks.height = MIN(cut->blocks.height, BLOCK_SIDE_MAX);
    return is_cut;
}

static bool draw(struct scene *scene, const struct area *area, struct worker *worker,
                 struct piece *piece, struct error *error) {
    double start = clock_seconds();
    size_t row_size = (size_t)area->block.width * (size_t)picture_channels(scene->picture);
    bool in_place = row_size == area->stride;
    unsigned char *pixels =
        in_place ? area->out : scratch_take(&worker->scratch, row_size * (size_t)scene->rows);
    scene->scratch = &worker->scratch;
    bool drawn = worker_draw(worker, scene, pixels, error);
    for (size_t row = 0; drawn && !in_place && row < (size_t)scene->rows; row++)
        memcpy(area->out + row * area->stride, pixels + row * row_size, row_size);
    piece->seconds[STAGE_RENDER] += clock_lap(&start);
    return drawn;
}

static bool paint_part(const struct rows *rows, const struct area *area, struct worker *worker,
                       struct piece *piece, struct error *error) {
    const struct request *request = rows->file->request;
    struct window part = block_window(&rows->file->window, area->block);
    struct scene scene;
    scenery_plan(&scene, request, &part);
    return scenery_fill(&scene, &request->world, raster_is_cut(rows), worker, piece, error) &&
           draw(&scene, area, worker, piece, error);
}

static bool paint_band(const struct rows *rows, const struct area *area, struct worker *worker,
                       struct piece *piece, struct error *error) {
    struct scene scene;
    scenery_plan(&scene, rows->file->request, &rows->file->window);
    scene.first_row = area->block.row;
    scene.rows = area->block.height;
    struct draft draft = scenery_draft(&scene, &rows->file->request->world);
    return draft_attach(&draft, piece, error) && draw(&scene, area, worker, piece, error);
}

/* All its terrain comes first. Then each band is a long step, since a driver cannot be stopped. */
static bool make_whole(const struct rows *rows, const struct layout *layout, struct worker *worker,
                       struct piece *piece, struct error *error) {
    const struct request *request = rows->file->request;
    struct scene scene;
    scenery_plan(&scene, request, &rows->file->window);
    struct draft draft = scenery_draft(&scene, &request->world);
    size_t pixels = rows->cut->row_size * (size_t)rows->count + raster_working_size(rows);
    if (!piece_may_use(piece, draft_size(&draft) + request->picture.view->memory(&scene) + pixels))
        return true;
    size_t filling = draft_steps(&draft);
    if (piece->step < filling)
        return draft_step(&draft, worker, piece, error);
    return raster_make(rows, layout, paint_band, filling, worker, piece, error);
}

static bool make(const struct rows *rows, struct worker *worker, struct piece *piece,
                 struct error *error) {
    struct layout layout = layout_of(rows->file);
    if (rows->file->request->picture.view->in_parts)
        return raster_make(rows, &layout, paint_part, 0, worker, piece, error);
    return make_whole(rows, &layout, worker, piece, error);
}

const struct output image_output = {
    .name = "image",
    .path = "/v1/image",
    .description = "A picture of a window.",
    .content = CONTENT_PIXELS,
    .in_tiles = CONTENT_PIXELS,
    .extension = "png",
    .groups = GROUP_PICTURE,
    .draws = true,
    .settle = settle,
    .revision_at = revision_at,
    .cost = cost,
    .cut = cut,
    .make = make,
};
