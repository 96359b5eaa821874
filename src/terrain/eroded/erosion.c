#include "terrain/eroded/erosion.h"

/* A smaller stream never keeps a channel in soil. */
#define LEAST_HEAD 50 /* cells of catchment */

/* Soil goes from nothing to all over this many levels. */
#define SOIL_OCTAVES 3

/* Ice cuts a few cells inland at each level, from cells of this many metres. */
#define FJORD_CELL 12000

static const struct {
    double widest; /* metres of the cells at which hillsides are highest */
    double waning; /* beyond that, they go as this power of the size */
} ranges = {
    .widest = 3500,
    .waning = -0.42,
};

static const struct {
    double size;    /* metres of the cells at which a landscape varies most */
    double octaves; /* to either side, over which that fades */
    double least;   /* the noise in STEEPNESS at any other size */
    double patches; /* metres of the cells at which companions start */
    double patchy;  /* and the octaves to either side in which they do */
    double crests;  /* metres of the cells at which crests and hollows part most */
    double gorges;  /* how much the rain turns that the other way */
    double rises;   /* the usual noise in a hillside's rise */
    double knobs;   /* metres of the cells at which a landscape adds to that, and has feet */
} varying = {
    .size = 9000,
    .octaves = 4,
    .least = 0.24,
    .patches = 36000,
    .patchy = 2.5,
    .crests = 700,
    .gorges = 0.55,
    .rises = 0.27,
    .knobs = 170,
};

static const struct {
    double size;     /* metres of the cells at which hillsides have the most shoulder */
    double octaves;  /* to either side, over which that fades */
    double fullness; /* how much too strong it is at first, so that it is whole for some way */
    double feet;     /* the octaves over which those fade */
} bulges = {
    .size = 1700,
    .octaves = 3,
    .fullness = 1.5,
    .feet = 2.5,
};

static const struct {
    double cells;     /* from one ridge to the next */
    double octaves;   /* to either side of the strongest, over which they fade */
    double thinning;  /* of each bed against the last */
    double weakening; /* and the same for its strength */
    double reach;     /* a thinner bed shows in cells of up to this many of its thickness */
    double finest;    /* and none in cells of less than this share of it */
} rock = {
    .cells = 5,
    .octaves = 3,
    .thinning = 0.23,
    .weakening = 0.65,
    .reach = 4,
    .finest = 0.02,
};

/* 1 at the middle, and 0 from so many octaves away. Over the octaves it sums to their number. */
static double near(double size, double middle, double octaves) {
    return MAX(1 - fabs(exact_log2(size / middle)) / octaves, 0);
}

static void lay_beds(enum landscape landscape, struct character *character) {
    const struct landscape_row *row = &landscape_rows[landscape];
    double size = character->size, thickness = row->bed, strength = row->strata;
    for (size_t bed = 0; bed < row->beds;
         bed++, thickness *= rock.thinning, strength *= rock.weakening) {
        bool shows = (bed == 0 || size < rock.reach * thickness) && size > rock.finest * thickness;
        character->per_bed[bed][landscape] = (float)(size / (thickness * character->steep));
        character->strata[bed][landscape] =
            shows ? (float)strength * MAX(1 - 2 * character->soil[landscape], 0.0F) : 0;
    }
}

static void shape_hillsides(enum landscape landscape, struct character *character) {
    const struct landscape_row *row = &landscape_rows[landscape];
    double size = character->size, widest = MIN(size, ranges.widest);
    double lasting = exact_pow(MAX(widest / row->hillslope, 1), row->lasting) *
                     exact_pow(size / widest, ranges.waning);
    double cover = 0.5 + exact_log2(row->soil / size) / SOIL_OCTAVES;
    double variety = row->variety * near(size, varying.size, varying.octaves);
    character->steepest[landscape] = (float)(character->steep * row->slope);
    character->length[landscape] = (float)(row->hillslope / size * lasting);
    character->dissection[landscape] = (float)row->dissection;
    character->variety[landscape] = (float)MAX(variety, varying.least);
    character->knobs[landscape] =
        (float)(varying.rises + row->knobs * near(size, varying.knobs, 2));
    character->crests[landscape] =
        (float)(row->crests * near(size, varying.crests, varying.octaves));
    double bulging = MIN(bulges.fullness * near(size, bulges.size, bulges.octaves), 1);
    double sagging = near(size, varying.knobs, bulges.feet);
    character->shoulders[landscape] = (float)(row->shoulders * bulging - row->feet * sagging);
    character->soil[landscape] = (float)CLAMP(cover, 0.0, 1.0);
    character->cover[landscape] = (float)cover;
    character->per_head[landscape] = (float)(1 / MAX(row->head / (size * size), LEAST_HEAD));
    if (row->folds > 0)
        character->folds[landscape] =
            (float)(row->folds * near(rock.cells * size, row->fold_length, rock.octaves));
}

struct character erosion_character(const struct erosion *erosion, int depth) {
    double cell = erosion_cell(erosion, depth), size = cell / erosion->scale;
    struct character character = {cell, size, (float)(cell * erosion->unit_slope)};
    character.gorges = (float)(varying.gorges * near(size, varying.crests, varying.octaves));
    bool has_patches = erosion->is_mixed && near(size, varying.patches, varying.patchy) > 0;
    for (enum landscape landscape = 0; landscape < LANDSCAPE_COUNT; landscape++) {
        const struct landscape_row *row = &landscape_rows[landscape];
        bool has_fjords = row->troughs.fjords > 0 && size < FJORD_CELL;
        shape_hillsides(landscape, &character);
        lay_beds(landscape, &character);
        character.notch[landscape] = (float)(row->notch + erosion->carving);
        character.bluff[landscape] = (float)(row->bluff * character.steep);
        character.lakes[landscape] = size >= row->tarns ? (float)row->lakes : 0;
        character.patches[landscape] = has_patches ? (float)row->patches : 0;
        character.fjords[landscape] =
            has_fjords ? (float)(row->troughs.fjords / (size * size)) : INFINITY;
    }
    return character;
}
