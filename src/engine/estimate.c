#include "engine/estimate.h"

#include "engine/raster.h"

void estimate_add(struct estimate *estimate, const struct world *world, const struct window *window,
                  struct cost cost) {
    estimate->seconds += cost.fill;
    if (cost.setup == 0)
        return;
    double side = world->algorithm->memos_by_square ? world->extent : INFINITY;
    struct estimate next = {estimate->seconds, world->key.words[0],
                            floor(window_x(window, 0) / side), floor(window_y(window, 0) / side)};
    bool same_place = next.world_hash == estimate->world_hash &&
                      next.square_x == estimate->square_x && next.square_y == estimate->square_y;
    double paid = same_place ? estimate->setup_paid : 0;
    next.seconds += MAX(cost.setup - paid, 0);
    next.setup_paid = MAX(cost.setup, paid);
    *estimate = next;
}

void estimate_add_request(struct estimate *estimate, const struct request *request,
                          const struct window *cell, size_t cells) {
    struct raster raster = {request, *cell};
    struct window strip = window_part(cell, 0, 0, cell->width, raster_strip_rows(&raster));
    bool measured = request->data.fit && !request_is_picture(request);
    double strips = (double)(raster_strip_count(&raster) * cells * (measured ? 2 : 1));
    struct cost cost = {raster_window_cost(request, &strip).fill * strips,
                        raster_window_cost(request, &request->frame.window).setup};
    estimate_add(estimate, &request->world, &request->frame.window, cost);
    if (request->frame.landmark != LANDMARK_NONE)
        estimate->seconds += landmark_cost(&request->world);
}

bool estimate_check(const struct estimate *estimate, const struct policy *policy,
                    const char *parameter, const char *advice, struct error *error) {
    return estimate->seconds <= policy->max_work ||
           error_invalid(error, parameter,
                         "this would take about %.3g s of CPU time, and --max-work allows %g; "
                         "reduce %s",
                         estimate->seconds, policy->max_work, advice);
}
