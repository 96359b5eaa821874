/* Draws one level of an eroded world after each of its steps, as FOLDER/NN-name.png.
 *
 *     draw FOLDER QUERY [DEPTH [X Y]]
 *
 * X and Y are metres, and default to the mountains. On the left is the ground, with its larger
 * rivers. On the right is the first array that the step writes, from black to white. Cells in
 * the halo are red.
 */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "terrain/eroded/pyramid.h"
#include "terrain/eroded/refine.h"
#include "terrain/landmark.h"

#define USAGE "usage: draw FOLDER QUERY [DEPTH [X Y]]"

enum {
    SIDE = 200,       /* cells, without the halo */
    LEAST_RIVER = 48, /* cells of catchment; smaller ones would hide the ground */
    ZOOM = 3,         /* pixels to a cell */
    USUAL_CELL = 60,  /* metres, at the default depth */
};

struct colour {
    uint8_t red, green, blue;
};

static const struct colour sea = {40, 70, 120}, river = {30, 110, 230}, halo = {110, 50, 50};

struct view {
    const struct refiner *refiner;
    float rise;        /* turns a difference of heights into a slope */
    int array;         /* on the right */
    float least, most; /* of that array */
};

static bool has(const struct view *view, int array) {
    return view->refiner->halos.written & BIT(array);
}

static float value(const struct view *view, int array, ptrdiff_t at) {
    if (array == KIND)
        return (float)level_landscape(&view->refiner->work.level, at);
    if (array == WAY)
        return (float)level_ways(&view->refiner->work.level)[at];
    float held = refiner_array(view->refiner, array)[at];
    return array == AREA ? log1pf(held) : held;
}

static struct colour grey(float light) {
    uint8_t level = (uint8_t)(255 * CLAMP(light, 0.0F, 1.0F));
    return (struct colour){level, level, level};
}

/* The floor stands in for heights that no step has made yet. */
static float ground_height(const struct view *view, ptrdiff_t at) {
    if (has(view, HEIGHT) && value(view, HEIGHT, at) < UNREACHED)
        return value(view, HEIGHT, at);
    return has(view, FLOOR) ? value(view, FLOOR, at) : 0;
}

/* Lit from the north-west. */
static struct colour ground_colour(const struct view *view, ptrdiff_t at) {
    if (has(view, SHORE) && value(view, SHORE, at) <= 0)
        return sea;
    if (has(view, LAKE) && value(view, LAKE, at) <= 0)
        return river;
    if (has(view, AREA) && refiner_array(view->refiner, AREA)[at] > LEAST_RIVER)
        return river;
    ptrdiff_t width = view->refiner->work.sheet.width;
    float east = view->rise * (ground_height(view, at + 1) - ground_height(view, at - 1)) / 2;
    float south =
        view->rise * (ground_height(view, at + width) - ground_height(view, at - width)) / 2;
    return grey((0.7F + 0.5F * (east + south)) / sqrtf(1 + east * east + south * south));
}

static bool is_right(const struct view *view, int array, int column, int row, int margin) {
    struct cells cells = view->refiner->work.level.cells;
    int ring = MIN(MIN(column, cells.width - 1 - column), MIN(row, cells.height - 1 - row));
    return ring >= view->refiner->halos.rings[array] + margin;
}

static void find_range(struct view *view) {
    struct cells cells = view->refiner->work.level.cells;
    view->least = INFINITY;
    view->most = -INFINITY;
    for (int at = 0; at < cells.width * cells.height; at++) {
        float here = value(view, view->array, at);
        if (is_right(view, view->array, at % cells.width, at / cells.width, 0) &&
            here < UNREACHED) {
            view->least = MIN(view->least, here);
            view->most = MAX(view->most, here);
        }
    }
}

static struct colour colour_at(const struct view *view, int column, int row) {
    int width = view->refiner->work.level.cells.width, at = row * width + column % width;
    if (column < width)
        return is_right(view, HEIGHT, column, row, 1) ? ground_colour(view, at) : halo;
    if (!is_right(view, view->array, column - width, row, 0))
        return halo;
    return grey((value(view, view->array, at) - view->least) / (view->most - view->least + TINY));
}

static bool write_picture(const struct view *view, const char *path) {
    struct scratch *scratch = view->refiner->work.scratch;
    struct cells cells = view->refiner->work.level.cells;
    int width = 2 * ZOOM * cells.width, height = ZOOM * cells.height;
    size_t mark = scratch->used;
    struct colour *pixels = SCRATCH_ARRAY(scratch, struct colour, width * height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            pixels[y * width + x] = colour_at(view, x / ZOOM, y / ZOOM);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    bool written = png_image_write_to_file(&image, path, 0, pixels, 0, NULL);
    if (!written)
        fprintf(stderr, "%s: %s\n", path, image.message);
    scratch_rewind(scratch, mark);
    return written;
}

static bool draw_steps(struct pyramid *pyramid, int depth, struct position place,
                       const char *folder) {
    const struct landform *landform = pyramid->landform;
    struct scratch *scratch = pyramid->workspace->scratch;
    double cell = ldexp(landform->erosion.root_cell, -depth);
    struct cells middle = {(int64_t)floor(place.x / cell), (int64_t)floor(place.y / cell)};
    struct cells extent =
        refine_extent(&landform->erosion, depth, cells_grown(middle, SIDE / 2), DETAIL_PARENT);
    struct level parent;
    if (!pyramid_level(pyramid, depth - 1, step_parent_cells(extent), DETAIL_PARENT, &parent))
        return false;
    printf("depth %d at %.0f %.0f, with cells of %.3g m\n", depth, place.x, place.y, cell);
    struct refiner refiner =
        refiner_start(&landform->erosion, depth, &parent, DETAIL_PARENT, extent, scratch);
    for (const struct step_row *row; (row = refiner_advance(&refiner));) {
        /* Large cells average their slopes away, so those are exaggerated. */
        double run = MIN(cell, sqrt(cell * landform->erosion.scale * USUAL_CELL));
        struct view view = {&refiner, (float)(landform->world->max_elevation / run),
                            __builtin_ctz(row->step->writes)};
        char path[4096];
        snprintf(path, sizeof path, "%s/%02zu-%s.png", folder, refiner.next_row, row->name);
        find_range(&view);
        if (!write_picture(&view, path))
            return false;
        printf("%s: halo %d, from %.3g to %.3g on the right\n", path,
               halos_worst(&refiner.halos, row->step->writes), view.least, view.most);
    }
    return true;
}

static bool read_number(const char *word, double least, double most, double *number) {
    char *end;
    *number = strtod(word, &end);
    return end != word && !*end && *number >= least && *number <= most;
}

static int refuse(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    return 2;
}

static int draw_world(const struct world *world, const struct workspace *workspace, int count,
                      char **words) {
    if (!world->algorithm->landform)
        return refuse("that algorithm does not erode");
    struct landform landform = world->algorithm->landform(world);
    double depth = MAX(landform_depth(&landform, landform.erosion.scale * USUAL_CELL), 1);
    if (count > 3 && !read_number(words[3], 1, landform_depth(&landform, 0), &depth))
        return refuse("DEPTH runs from 1 to the level whose cells are 1 cm");
    struct position place;
    struct error error;
    if (count > 4 && !(read_number(words[4], -WINDOW_REACH, WINDOW_REACH, &place.x) &&
                       read_number(words[5], -WINDOW_REACH, WINDOW_REACH, &place.y)))
        return refuse("X and Y are metres from the origin");
    if (count <= 4 && !landmark_find(world, LANDMARK_MOUNTAINS, 1, workspace, &place, &error))
        return refuse(error.detail);
    return !draw_steps(&(struct pyramid){&landform, workspace}, (int)depth, place, words[1]);
}

int main(int count, char **words) {
    if (count != 3 && count != 4 && count != 6)
        return refuse(USAGE);
    struct args args = {0};
    struct world world = {0};
    struct scratch scratch = {0};
    struct error error = {.detail = "out of memory"};
    struct workspace workspace = {&scratch, &(struct memos){memo_store_create(256 * MIB)}};
    bool ready = workspace.memos && scratch_init(&scratch) &&
                 args_add_query(&args, words[2], &error) && world_read(&world, &args, &error) &&
                 args_expect_none(&args, "give only a world's parameters", &error);
    int status = ready ? draw_world(&world, &workspace, count, words) : refuse(error.detail);
    world_clear(&world);
    args_clear(&args);
    scratch_clear(&scratch);
    if (workspace.memos->store)
        memo_store_destroy(workspace.memos->store);
    return status;
}
