/* The `image` output: a picture in some style and view. The view lists the fields that it needs and
 * they are filled here, so that render/ never names an algorithm. */
#include "base/clock.h"
#include "outputs/raster.h"

static bool claims_tile(const struct request *request) {
    (void)request;
    return true;
}

static bool resolve_window(struct request *request, const struct policy *policy,
                           struct error *error) {
    const struct picture *picture = &request->picture;
    int side = MIN(policy->image_side, picture_largest_side(picture, policy->renderer_side));
    request->placement.is_indivisible = !picture->view->in_parts;
    if (picture->view->from_a_point)
        placement_look_from(&request->placement);
    return placement_resolve(&request->placement, &request->world, PICTURE_WIDTH, side, error);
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

static double world_relief(const void *context, double fine, double coarse) {
    const struct world *world = context;
    return world->algorithm->relief(world, fine, coarse);
}

static void plan_scene(struct scene *scene, const struct request *request,
                       const struct window *window) {
    const struct world *world = &request->world;
    scene->picture = &request->picture;
    scene->ground = (struct ground){world->extent,
                                    world->min_elevation,
                                    world->max_elevation,
                                    world_relief,
                                    world,
                                    world->algorithm->relief_follows_height,
                                    layers_of(world->algorithm)};
    scene->window = *window;
    scene->scratch = NULL;
    scene->field_count = 0;
    request->picture.view->plan(scene);
}

static struct cost cost(const struct request *request, const struct window *window) {
    double pixels = (double)window_samples(window);
    struct cost total = {picture_cost(&request->picture, pixels) +
                         1e-9 * request->format->cost * pixels};
    struct scene scene;
    plan_scene(&scene, request, window);
    for (int i = 0; i < scene.field_count; i++)
        total = cost_sum(total, layers_cost(&request->world, &scene.fields[i]));
    return total;
}

static struct layout layout_of(const struct file *file) {
    return raster_layout(file, (struct sample_type){picture_channels(&file->request->picture), 8},
                         false);
}

static bool cut(const struct file *file, struct cut *cut) {
    struct layout layout = layout_of(file);
    return raster_cut(file, &layout, true, cut);
}

static bool paint(const struct file *file, int first_row, int rows, struct worker *worker,
                  struct piece *piece, unsigned char *out, struct error *error) {
    struct window part = window_part(&file->window, 0, first_row, file->window.width, rows);
    struct scene scene;
    plan_scene(&scene, file->request, &part);
    scene.scratch = worker->workspace.scratch;
    for (int i = 0; i < scene.field_count; i++)
        if (!raster_fill(&file->request->world, &scene.fields[i], worker, piece, error))
            return false;
    double start = clock_seconds();
    bool drawn = renderer_draw(worker->renderer, &scene, out, error);
    piece->seconds[STAGE_RENDER] += clock_lap(&start);
    return drawn;
}

static bool make(const struct file *file, int first_row, int rows, struct worker *worker,
                 struct piece *piece, struct error *error) {
    struct layout layout = layout_of(file);
    return raster_make(file, &layout, paint, first_row, rows, worker, piece, error);
}

const struct output image_output = {
    .name = "image",
    .path = "/v1/image",
    .description = "A picture of a window.",
    .content = CONTENT_PIXELS,
    .extension = "png",
    .groups = GROUP_PICTURE,
    .draws = true,
    .claims_tile = claims_tile,
    .settle = settle,
    .revision_at = revision_at,
    .cost = cost,
    .cut = cut,
    .make = make,
};
