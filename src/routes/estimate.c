#include "routes/estimate.h"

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

void estimate_add_search(struct estimate *estimate, const struct request *request) {
    if (request->placement.landmark != LANDMARK_NONE)
        estimate->seconds += landmark_cost(&request->world);
}

void estimate_add_files(struct estimate *estimate, const struct request *request,
                        const struct window *cell, const struct cut *cut, size_t count) {
    const struct window *whole = &request->placement.window;
    struct window strip = window_part(cell, 0, 0, cell->width, MIN(cut->strip_rows, cell->height));
    double strips =
        ceil((double)cell->height / strip.height) * (double)count * (request->data.fit ? 2 : 1);
    struct cost cost = request->output->cost(request, &strip);
    cost.fill *= strips;
    if (window_samples(&strip) < window_samples(whole))
        cost.setup = request->output->cost(request, whole).setup;
    estimate_add(estimate, &request->world, whole, cost);
    estimate_add_search(estimate, request);
}

bool estimate_check(const struct estimate *estimate, const struct policy *policy,
                    const char *parameter, const char *advice, struct error *error) {
    return estimate->seconds <= policy->max_work ||
           error_invalid(error, parameter,
                         "this would take about %.3g s of CPU time, and --max-work allows %g; "
                         "reduce %s",
                         estimate->seconds, policy->max_work, advice);
}
