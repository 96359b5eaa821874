#include "terrain/world.h"

#include <stdlib.h>
#include <string.h>
#include <uninorm.h>
#include <xxhash.h>

#include "base/text.h"

enum { SEED_MAX = 1024 };

enum { ALGORITHM, SEED, EXTENT, MIN_ELEVATION, MAX_ELEVATION, REVISION };

static const char *algorithm_name_at(size_t index) {
    return algorithm_at(index) ? algorithm_at(index)->name : NULL;
}

static const struct param params[] = {
    [ALGORITHM] = {"algorithm", PARAM_CHOICE, "perlin", .word_at = algorithm_name_at,
                   .description = "How the terrain is made."},
    [SEED] = {"seed", PARAM_TEXT, "0", .max = SEED_MAX,
              .description = "Any text, with its letter case kept. Each seed is another world."},
    [EXTENT] = {"extent", PARAM_NUMBER, NULL, 4, EXTENT_MAX,
                .description = "Metres along a side of tile 0/0/0. region takes 1,000 to 500,000."},
    [MIN_ELEVATION] = {"min_elevation", PARAM_NUMBER, NULL, -ELEVATION_MAX, ELEVATION_MAX,
                       .description =
                           "The bottom of the terrain's range, in metres above the sea."},
    [MAX_ELEVATION] = {"max_elevation", PARAM_NUMBER, NULL, -ELEVATION_MAX, ELEVATION_MAX,
                       .description = "The top of the terrain's range, in metres above the sea."},
    [REVISION] = {"revision", PARAM_INTEGER, NULL, 1, 1000000,
                  .description = "Asserts the algorithm's revision. Any other than the server's is "
                                 "a 409, and never another world."},
};

const struct param_table world_params = PARAM_TABLE(params);

static bool check_range(const struct world *world, struct error *error) {
    double min = world->min_elevation, max = world->max_elevation;
    if (world->algorithm->fixed_coast && (min >= 0 || max <= 0)) {
        const char *name = params[min >= 0 ? MIN_ELEVATION : MAX_ELEVATION].name;
        return error_invalid(error, name, "%s must be %s 0, because %s has both land and sea", name,
                             min >= 0 ? "below" : "above", world->algorithm->name);
    }
    double least_range = WORLD_LEAST_RANGE * MAX(1, MAX(fabs(min), fabs(max)));
    if (max - min >= least_range)
        return true;
    bool blame_max = value_given(&world->common.values[MAX_ELEVATION]);
    return error_invalid(error, params[blame_max ? MAX_ELEVATION : MIN_ELEVATION].name,
                         "max_elevation (%s) must be at least %g above min_elevation (%s)",
                         numeral(max).text, least_range, numeral(min).text);
}

/* Text that looks the same is the same seed, whether or not its accents are separate characters. */
static bool read_seed(struct world *world, struct error *error) {
    struct value *seed = &world->common.values[SEED];
    size_t size = 0;
    uint8_t *text = u8_normalize(UNINORM_NFC, seed->bytes, seed->count + 1, NULL, &size);
    if (!text)
        return error_no_memory(error);
    free(seed->bytes);
    seed->bytes = text;
    seed->count = size - 1;
    world->seed = XXH3_64bits(text, seed->count);
    return seed->count <= SEED_MAX ||
           error_invalid(error, params[SEED].name,
                         "seed must be at most %d bytes in Unicode's normal form C", SEED_MAX);
}

static bool check_revision(struct world *world, struct error *error) {
    const struct algorithm *algorithm = world->algorithm;
    double asked = settings_derive(&world->common, REVISION, algorithm->revision);
    if (asked == algorithm->revision)
        return true;
    error_record(error, ERROR_CONFLICT, params[REVISION].name,
                 "this asks for revision %.0f of %s, and the server has revision %d, whose "
                 "samples may differ; leave revision out to get that one",
                 asked, algorithm->name, algorithm->revision);
    return false;
}

static bool check_extent(const struct world *world, struct error *error) {
    const struct algorithm *algorithm = world->algorithm;
    return algorithm->most_extent == 0 ||
           (world->extent >= algorithm->least_extent && world->extent <= algorithm->most_extent) ||
           error_invalid(error, params[EXTENT].name,
                         "extent must be from %.0f to %.0f m for %s, not %s",
                         algorithm->least_extent, algorithm->most_extent, algorithm->name,
                         numeral(world->extent).text);
}

static struct key key_of(const struct world *world) {
    struct key_draft draft;
    key_begin(&draft, "world");
    settings_add_to_key(&world->common, &draft);
    settings_add_to_key(&world->own, &draft);
    return key_finish(&draft);
}

/* Multiplies the default heights. Slopes stay as they are in a smaller world, and ease in a larger,
 * since no mountain stands much above 8 km. */
static double stature_of(const struct world *world) {
    double size = world->extent / world->algorithm->extent;
    return !world->algorithm->heights_follow_extent ? 1 : size < 1 ? size : MIN(sqrt(size), 3);
}

static bool derive_range(struct world *world, struct error *error) {
    const struct algorithm *algorithm = world->algorithm;
    double stature = stature_of(world), min = stature * algorithm->min_elevation,
           max = stature * algorithm->max_elevation;
    if (algorithm->suit_range && !algorithm->suit_range(world, &min, &max, error))
        return false;
    world->usual_max = max;
    world->min_elevation = settings_derive(&world->common, MIN_ELEVATION, min);
    world->max_elevation = settings_derive(&world->common, MAX_ELEVATION, max);
    return true;
}

size_t world_weight(const struct world *world) {
    return settings_size(&world->own) + world->unpacked / 8;
}

bool world_read(struct world *world, struct args *args, struct error *error) {
    struct settings *common = &world->common;
    if (!settings_read(common, &world_params, args, error))
        return false;
    const struct algorithm *algorithm = algorithm_at((size_t)settings_word(common, ALGORITHM));
    world->algorithm = algorithm;
    world->extent = settings_derive(common, EXTENT, algorithm->extent);
    if (!check_revision(world, error) || !read_seed(world, error) || !check_extent(world, error) ||
        !settings_read(&world->own, &algorithm->params, args, error) ||
        !derive_range(world, error) || !check_range(world, error) ||
        (algorithm->settle && !algorithm->settle(world, error)))
        return false;
    world->key = key_of(world);
    return true;
}

void world_clear(struct world *world) {
    settings_clear(&world->common);
    settings_clear(&world->own);
}

int world_deepest_zoom(const struct world *world) {
    int zoom = 0;
    while (ldexp(world->extent / TILE_SIZE, -(zoom + 1)) >= WINDOW_MIN_SPACING)
        zoom++;
    return zoom;
}
