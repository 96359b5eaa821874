#include "engine/warm_up.h"

#include "engine/raster.h"

static bool draw_one(const struct style *style, const struct view *view, struct worker *worker,
                     struct error *error) {
    static const struct policy policy = {.image_side = 16, .renderer_side = 4096};
    static const struct route route = {.kind = ROUTE_IMAGE, .density = 1};
    struct args args = {0};
    struct request request;
    struct piece piece = {0};
    bool drawn = args_add_text(&args, "style", style->name, error) &&
                 args_add_text(&args, "view", view->name, error) &&
                 args_add_text(&args, "width", "16", error) &&
                 request_read(&request, &policy, &route, &args, error);
    if (drawn) {
        struct raster raster = raster_of(&request);
        drawn = raster_make_strip(&raster, 0, worker, &piece, error);
    }
    blob_release(piece.bytes);
    scratch_reset(worker->workspace.scratch);
    args_clear(&args);
    return drawn;
}

bool warm_up(struct worker *worker, struct error *error) {
    for (size_t style = 0; style_at(style); style++)
        for (size_t view = 0; view_at(view); view++)
            if (!draw_one(style_at(style), view_at(view), worker, error))
                return false;
    return true;
}
