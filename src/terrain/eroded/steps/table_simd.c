#include "terrain/eroded/steps/table.h"

/* clang-format off */
#define EACH_STEP(ROW)                                                                             \
    ROW(dice,      ALWAYS)               /* random bytes and a node for each cell */               \
    ROW(settle,    ALWAYS)               /* the parent's heights, less what the hillsides add */   \
    ROW(steepness, ALWAYS)               /* the parent's, with new detail */                       \
    ROW(coast,     ALWAYS)               /* the same, and so where the land is */                  \
    ROW(flood,     ALL_SEA)              /* stands in for every step that needs land */            \
    ROW(inherit,   ANY_LAND)             /* the parent's rivers, redrawn and pinned */             \
    ROW(levees,    ANY_LAND)             /* how high the ground beside them must stay */           \
    ROW(grow,      ANY_LAND)             /* hillsides, up from the rivers */                       \
    ROW(gullies,   ANY_LAND)             /* cut where water gathers */                             \
    ROW(creep,     ANY_LAND)             /* a blur that keeps the order of heights */              \
    ROW(route,     ANY_LAND | WITH_FLOW) /* each hillside's way down, and its catchment */         \
    ROW(banks,     WITH_FLOW)            /* the edges of the wide rivers */                        \
    ROW(shelter,   WITH_FLOW)            /* valleys and ridges, for the moisture */
/* clang-format on */

#define DECLARE(name, conditions) extern const struct step SIMD_DEFINE(step_##name);
EACH_STEP(DECLARE)

#define LIST(name, conditions) {#name, &SIMD_DEFINE(step_##name), (conditions)},
static const struct step_row rows[] = {EACH_STEP(LIST)};

const struct step_row *SIMD_DEFINE(step_row_at)(size_t index) {
    return index < COUNT(rows) ? &rows[index] : NULL;
}
