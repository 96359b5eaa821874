/* How much of the sun and of the sky reaches each sample.
 *
 * Ground nearby is read at the samples' own spacing, and ground farther off from fields that are
 * each four times as coarse as the last. All of it depends on position and spacing alone, so
 * shadows join across tiles. Stateless.
 */
#pragma once

#include "base/simd.h"
#include "render/scene.h"

enum {
    DAYLIGHT_STEPS = 12, /* samples towards the sun that are read in each field */
    DAYLIGHT_RATIO = 4,  /* of each field's spacing to the last's */
    DAYLIGHT_FIELDS = 6,
};

/* A window, and the ground towards the sun that daylight_fill() reads with it. */
struct window daylight_window(const struct scene *scene, const struct window *window);

/* Lists the coarser fields for a window, and returns how many. */
int daylight_need(struct scene *scene, const struct window *window);

struct daylight {
    const struct scene *scene;
    const struct field *ground; /* with what stands on it */
    const struct field *coarser[DAYLIGHT_FIELDS];
    int coarser_count;
};

/* For each sample of the ground: the sun's share in the low byte, and the sky's in the next. Beyond
 * its edges, each field is taken to go on as it ends. */
typedef void daylight_fill_kernel(const struct daylight *daylight, uint32_t *texels);
SIMD_DECLARE(daylight_fill);

/* A step towards the sun that is one sample long on its longer axis. */
struct sunward {
    double east, south;
    double rise; /* of the sun's rays along it, in samples, over the exaggeration */
};

struct sunward daylight_sunward(const struct scene *scene);
