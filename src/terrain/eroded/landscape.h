/* The kinds of ground. Each is a row of values for the steps that all of them share, so a new one
 * is a name here and a row in landscape.c. Constant.
 *
 * Lengths and heights are metres, in a world of the default size.
 */
#pragma once

#include <stddef.h>

enum landscape {
    LANDSCAPE_MOUNTAINS,
    LANDSCAPE_ALPINE,
    LANDSCAPE_HILLS,
    LANDSCAPE_PLAINS,
    LANDSCAPE_CANYONS,
    LANDSCAPE_BASINS,
    LANDSCAPE_DUNES,
    LANDSCAPE_VOLCANOES,
    LANDSCAPE_COUNT,
};

/* A cell's kind is its landscape, and above that a bit for each size of volcano that it lies on. */
enum { KIND_CONE = 16, KIND_LANDSCAPE = KIND_CONE - 1 };
_Static_assert((int)LANDSCAPE_COUNT <= KIND_CONE, "a landscape fits below the cones' bits");

#define LANDSCAPE_NAMES                                                                            \
    "mountains", "alpine", "hills", "plains", "canyons", "basins", "dunes", "volcanoes"

/* A loop over the landscapes whose bits are set. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its argument */
#define EACH_LANDSCAPE(landscape, bits)                                                            \
    for (unsigned rest_ = (bits), landscape; rest_ && ((landscape) = __builtin_ctz(rest_), 1);     \
         rest_ &= rest_ - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The floors that ice or gravel give to large valleys. */
struct troughs {
    double width;      /* half of the widest */
    double half_grown; /* m² of catchment at which one has half of its width squared */
    double head;       /* and at which it starts */
    double fjords;     /* m² of catchment from which one runs down to the level of the sea, or 0 */
    double fans;       /* the slope from its sides to its river */
};

/* How it stands on the plain, where a guide draws it. */
struct form {
    float lumps;    /* the share of its height that noise varies */
    float top;      /* the share of the way in from which it is a plateau */
    float steepest; /* its height over its size */
};

enum { SWELL_BANDS = 6 };

struct landscape_row {
    double height;  /* usual, where it is all the land */
    double wettest; /* the most moisture there */

    double slope;      /* that hillsides grow to */
    double hillslope;  /* their length */
    double lasting;    /* beyond that, relief grows as this power of the distance */
    double dissection; /* the share of any steeper slope that is cut into gullies as well */
    double notch;      /* how far small streams cut into a slope at each level, in its rises */
    double crests;     /* how much steeper they grow than hollows, in a desert */
    double shoulders;  /* how much steeper they are beside their rivers than above that */
    double feet;       /* and how much gentler small ones are there, where their waste lies */
    double knobs;      /* the noise in a small hillside's rise, beyond the usual */
    double variety;    /* how much the steepness changes every few km */
    double soil;       /* smaller bumps are smoothed away */
    double head;       /* m² of catchment at which a stream has a channel in that soil */

    /* The mean height that a level adds, in the rises of its hillsides: with cells of over 3,000,
     * 1,800, 900, 400 and 200 m, and with smaller ones. */
    double swells[SWELL_BANDS];

    double folds;       /* the strength of parallel ridges */
    double fold_length; /* from one to the next, of the strongest */
    double strata;      /* how strongly beds of hard rock hold up benches */
    double bed;         /* the thickness of the thickest */
    size_t beds;        /* how many thicknesses of them there are */

    double floodplain; /* its width over its river's */
    double meanders;   /* from 0 to 1 */
    double bluff;      /* the slope that each level adds at the edge of a floor */
    struct troughs troughs;
    double tarns; /* the smallest cells in which lakes are founded */
    double lakes; /* against the usual number */

    double sand;  /* 1 where the wind piles it into dunes */
    double cones; /* the chance of a volcano wherever there is room for one */

    struct form form;

    enum landscape companion; /* in a mixed world, patches of this lie within it */
    double patches;           /* the share that they take at each of a few levels */
};

extern const struct landscape_row landscape_rows[LANDSCAPE_COUNT];
