/* Spreads the parent's RUNOFF over the children. */
#include "terrain/eroded/steps/upsample.h"

STEP(rain, .halo = 0, .writes = BIT(RUNOFF)) {
    upsample_array(work, RUNOFF);
}
