#include "terrain/eroded/steps/table.h"

/* clang-format off */
#define EACH_STEP(ROW)                                                                             \
    ROW(dice,       ALWAYS)                       /* random bytes and a node for each cell */      \
    ROW(landscapes, ALWAYS)                       /* one of the parents', and new volcanoes */     \
    ROW(floor,      ALWAYS)                       /* the parent's heights, smoothly */             \
    ROW(restore,    MEASURED)                     /* a base, where draining cut it */              \
    ROW(cones,      ALWAYS)                       /* volcanoes in the floor */                     \
    ROW(steepness,  ALWAYS)                       /* the parent's, with new detail */              \
    ROW(folds,      ALWAYS)                       /* parallel ridges in it and the floor */        \
    ROW(rain,       ALWAYS)                       /* the parent's */                               \
    ROW(ceiling,    CAPPED)                       /* the parent's too */                           \
    ROW(crests,     COARSE)                       /* rougher or smoother than hollows */           \
    ROW(coast,      ALWAYS)                       /* where the sea is */                           \
    ROW(lakeshores, ALWAYS)                       /* where the parent's lakes are */               \
    ROW(edges,      ALWAYS)                       /* and its wide rivers and floors */             \
    ROW(flood,      ALL_SEA)                      /* stands in for the steps on land */            \
    ROW(strata,     ANY_LAND)                     /* benches and cliffs in the floor */            \
    ROW(soil,       ANY_LAND)                     /* where it is smooth, and where rough */        \
    ROW(trace,      ANY_LAND | KNOWN)             /* a base's own detail */                        \
    ROW(boulders,   ANY_LAND | FINE)              /* stones on the soil, below crags */            \
    ROW(stoop,      ANY_LAND | CAPPED)            /* less growth, near the ceiling */              \
    ROW(beaches,    ANY_LAND)                     /* the floor, down to the water */               \
    ROW(plane,      ANY_LAND)                     /* level floors in the valleys */                \
    ROW(hummocks,   ANY_LAND)                     /* bumps in the soil */                          \
    ROW(inherit,    ANY_LAND)                     /* the parent's rivers, pinned anew */           \
    ROW(drown,      ANY_LAND)                     /* the lakes and the sea, laid over them */      \
    ROW(meanders,   ANY_LAND | AS_PARENT)         /* their bends, swung out or rounded */          \
    ROW(notch,      ANY_LAND)                     /* the smallest, fitted to the floor */          \
    ROW(bury,       ANY_LAND | FINE)              /* and lifted to the soil */                     \
    ROW(slump,      ANY_LAND)                     /* the soil beside those that are left */        \
    ROW(levees,     ANY_LAND)                     /* how high their banks must stay */             \
    ROW(grow,       ANY_LAND)                     /* hillsides, up from the rivers */              \
    ROW(release,    ANY_LAND | FINE)              /* buried streams, made hillside again */        \
    ROW(lakes,      ANY_LAND)                     /* new ones, scooped out behind sills */         \
    ROW(route,      ANY_LAND)                     /* each hillside's way down */                   \
    ROW(banks,      ALWAYS)                       /* the edges of newly wide rivers */             \
    ROW(valleys,    ALWAYS)                       /* the height of the river in each */            \
    ROW(spits,      ANY_LAND | FINE)              /* ground that stands out of a fjord */          \
    ROW(sand,       ALWAYS)                       /* where dunes lie */                            \
    ROW(bars,       AS_PARENT)                    /* and the sand beside rivers */                 \
    ROW(corners,    ANY_LAND | FINE | AS_PARENT)  /* of streams in soil, cut */                    \
    ROW(calm,       ANY_LAND | FINE | AS_PARENT)  /* the nodes of buried streams */                \
    ROW(catchments, ANY_LAND | AS_PARENT)         /* the hillsides' areas and discharge */         \
    ROW(tally,      ANY_LAND | AS_PARENT | WITH_FLOW) /* truer catchments */                       \
    ROW(shelter,    AS_PARENT)                    /* valleys and ridges, for the moisture */
/* clang-format on */

#define DECLARE(name, conditions) extern const struct step SIMD_DEFINE(step_##name);
EACH_STEP(DECLARE)

#define LIST(name, conditions) {#name, &SIMD_DEFINE(step_##name), (conditions)},
static const struct step_row rows[] = {EACH_STEP(LIST)};

const struct step_row *SIMD_DEFINE(step_row_at)(size_t index) {
    return index < COUNT(rows) ? &rows[index] : NULL;
}
