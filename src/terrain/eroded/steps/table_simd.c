#include "terrain/eroded/steps/table.h"

/* clang-format off */
#define EACH_STEP(ROW)                                                                             \
    ROW(dice,        ALWAYS)               /* random bytes and a node for each cell */             \
    ROW(settle,      ALWAYS)               /* the parent's heights, less what the hillsides add */ \
    ROW(steepness,   ALWAYS)               /* the parent's, with new detail */                     \
    ROW(rain,        AS_PARENT)            /* the parent's */                                      \
    ROW(coast,       ALWAYS)               /* where the sea is */                                  \
    ROW(lakeshores,  ALWAYS)               /* where the parent's lakes are */                      \
    ROW(flood,       ALL_SEA)              /* stands in for every step that needs land */          \
    ROW(inherit,     ANY_LAND)             /* the parent's rivers, redrawn and pinned */           \
    ROW(drown,       ANY_LAND)             /* the lakes and the sea, laid over them */             \
    ROW(meanders,    ANY_LAND | AS_PARENT) /* their bends, swung out or rounded */                 \
    ROW(levees,      ANY_LAND)             /* how high the ground beside them must stay */         \
    ROW(grow,        ANY_LAND)             /* hillsides, up from the rivers */                     \
    ROW(gullies,     ANY_LAND)             /* cut where water gathers */                           \
    ROW(creep,       ANY_LAND)             /* a blur that keeps the order of heights */            \
    ROW(lakes,       ANY_LAND)             /* new ones, scooped out behind sills */                \
    ROW(route,       ANY_LAND)             /* each hillside's way down */                          \
    ROW(banks,       ALWAYS)               /* the edges of the wide rivers */                      \
    ROW(floodplains, ALWAYS)               /* and of their plains */                               \
    ROW(valleys,     ALWAYS)               /* the height of the river in each */                   \
    ROW(plane,       ALWAYS)               /* both, levelled down to the river */                  \
    ROW(catchments,  ANY_LAND | AS_PARENT) /* the hillsides' areas and discharge */                \
    ROW(tally,       ANY_LAND | AS_PARENT | WITH_FLOW) /* truer catchments, for the flow */        \
    ROW(shelter,     AS_PARENT)            /* valleys and ridges, for the moisture */
/* clang-format on */

#define DECLARE(name, conditions) extern const struct step SIMD_DEFINE(step_##name);
EACH_STEP(DECLARE)

#define LIST(name, conditions) {#name, &SIMD_DEFINE(step_##name), (conditions)},
static const struct step_row rows[] = {EACH_STEP(LIST)};

const struct step_row *SIMD_DEFINE(step_row_at)(size_t index) {
    return index < COUNT(rows) ? &rows[index] : NULL;
}
