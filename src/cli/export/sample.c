#include "cli/export/sample.h"

#include "base/clock.h"

/* It visits up to so many places, and after the first few stops at either limit. */
enum { PLACES = 16, LEAST_PLACES = 3 };
#define MOST_SECONDS 1.5
#define MOST_BYTES (64.0 * MIB)

/* At each place a few tiles lead the way, and this many times more are timed. The first pay for
 * memos that the export will share among many. */
enum { MOST_LEADERS = 12, FOLLOWERS = 4 };
_Static_assert(PLACES *MOST_LEADERS *(1 + FOLLOWERS) <= SAMPLE_MAX, "the tiles must fit");

#define GOLDEN_SECTION 0.6180339887498949

struct sampling {
    struct sample *sample;
    struct local *local;
    const struct tiling *tiling;
    struct blob *skipped;
    double bytes, timed_seconds;
    size_t timed;
};

static bool keep_tile(void *context, struct slice bytes, struct error *error) {
    (void)error;
    struct sampling *sampling = context;
    struct sample *sample = sampling->sample;
    blob_retain(bytes.blob);
    sample->tiles[sample->count++] = bytes;
    tiling_open(&bytes);
    sampling->bytes += (double)bytes.size;
    sample->least_size = MIN(sample->least_size, (double)bytes.size);
    return true;
}

static bool make_run(struct sampling *sampling, size_t first, size_t count, struct error *error) {
    if (count == 0)
        return true;
    const struct plan *plan = tiling_plan(sampling->tiling, sampling->skipped, first, count, error);
    bool made = plan && local_run(sampling->local, plan, keep_tile, sampling, error);
    plan_release(plan);
    return made;
}

static bool visit(struct sampling *sampling, size_t first, size_t count, struct error *error) {
    size_t leaders = count / (1 + FOLLOWERS);
    if (!make_run(sampling, first, leaders, error))
        return false;
    double started = clock_seconds();
    bool made = make_run(sampling, first + leaders, count - leaders, error);
    sampling->timed_seconds += clock_seconds() - started;
    sampling->timed += count - leaders;
    return made;
}

/* The set is cut into shares, with one place in each, so no two overlap. Steps of 7 go through all
 * 16 shares and spread out from the start, and the golden section keeps places off one column. */
static size_t place_at(size_t visit_number, size_t places, size_t total, size_t length) {
    size_t share = places == PLACES ? (visit_number * 7 + 6) % PLACES : places - 1 - visit_number;
    size_t size = total / places;
    double along = fmod(0.5 + (double)visit_number * GOLDEN_SECTION, 1);
    return share * size + (size_t)(along * (double)(size - length));
}

bool sample_take(struct sample *sample, struct local *local, const struct order *order,
                 struct blob *skipped, struct error *error) {
    struct sampling sampling = {sample, local, &order->tiling, skipped};
    sample->workers = options_engine(order->options, NULL).workers;
    sample->least_size = INFINITY;
    size_t total = tileset_lacking(&order->tiling.tileset, skipped);
    size_t length = MIN(total, (size_t)MIN(sample->workers, MOST_LEADERS) * (1 + FOLLOWERS));
    size_t places = CLAMP(total / (4 * length), 1, PLACES);
    double ends = clock_seconds() + MOST_SECONDS;
    for (size_t i = 0; i < places; i++) {
        if (i >= LEAST_PLACES && (clock_seconds() > ends || sampling.bytes > MOST_BYTES))
            break;
        if (!visit(&sampling, place_at(i, places, total, length), length, error))
            return false;
    }
    sample->mean_size = sampling.bytes / (double)sample->count;
    sample->seconds = sampling.timed_seconds / (double)sampling.timed;
    /* More workers than there were tiles to time will share the rest. */
    sample->seconds /= MAX(1, (double)sample->workers / (MOST_LEADERS * FOLLOWERS));
    return true;
}

void sample_clear(struct sample *sample) {
    while (sample->count > 0)
        blob_release(sample->tiles[--sample->count].blob);
}
