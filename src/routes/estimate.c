#include "routes/estimate.h"

static void pay(struct estimate *estimate, struct paid place) {
    struct paid *paid = estimate->paid;
    size_t at = 0;
    while (at < ESTIMATE_PLACES &&
           !(paid[at].world == place.world && paid[at].square_x == place.square_x &&
             paid[at].square_y == place.square_y))
        at++;
    double already = at < ESTIMATE_PLACES ? paid[at].seconds : 0;
    estimate->setup += MAX(place.seconds - already, 0);
    place.seconds = MAX(place.seconds, already);
    memmove(paid + 1, paid, MIN(at, ESTIMATE_PLACES - 1) * sizeof *paid);
    paid[0] = place;
}

void estimate_add(struct estimate *estimate, const struct world *world, const struct window *window,
                  struct cost cost) {
    double side = world->algorithm->memos_by_square ? world->extent : INFINITY;
    estimate->fill += cost.fill;
    estimate->drawing = MAX(estimate->drawing, world->guide_seconds);
    if (cost.setup > 0)
        pay(estimate, (struct paid){world->key.words[0], floor(window_x(window, 0) / side),
                                    floor(window_y(window, 0) / side), cost.setup});
}

void estimate_add_search(struct estimate *estimate, const struct request *request) {
    enum landmark landmark = request->placement.landmark;
    if (landmark != LANDMARK_NONE)
        pay(estimate,
            (struct paid){request->world.key.words[0],
                          landmark + (double)LANDMARK_NONE * placement_nth(&request->placement),
                          INFINITY, landmark_cost(&request->world, landmark)});
}

void estimate_add_files(struct estimate *estimate, const struct request *request,
                        const struct cut *cut, size_t count) {
    const struct window *whole = &request->placement.window;
    struct cost cost = {cut->cost.fill * (double)count * (request->data.fit ? 2 : 1),
                        (count > 1 ? output_cost(request, whole) : cut->cost).setup};
    estimate_add(estimate, &request->world, whole, cost);
    estimate_add_search(estimate, request);
}

bool estimate_check(const struct estimate *estimate, const struct policy *policy,
                    const char *parameter, const char *advice, struct error *error) {
    double seconds = estimate->fill + estimate->setup;
    if (estimate->drawing > seconds / 2) {
        parameter = "guide";
        advice = "the guide's shapes or points";
    }
    return seconds <= policy->max_work ||
           error_invalid(error, parameter,
                         "this would take about %.3g s of CPU time, and --max-work allows %g; "
                         "reduce %s",
                         seconds, policy->max_work, advice);
}
