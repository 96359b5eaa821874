/* The map view's projection: ground of height h moves h·lift pixels straight up the picture.
 *
 * Samples move only within their column, so finding what is seen needs no mesh. Stateless.
 */
#pragma once

#include "base/scratch.h"
#include "base/simd.h"

/* The rows of ground that must lie south of the picture's last row. */
static inline int lift_apron(double lift) {
    return lift > 0 ? (int)lift + 3 : 0;
}

/* Writes the height of what is seen at each of `rows` rows of pixels, averaged over the pixel's
 * height so that silhouettes are smooth. `heights` has lift_apron() more rows. The first row of the
 * result is not to be trusted, since the ground north of it is missing. */
typedef void lift_ground_kernel(const float *heights, int width, int rows, float lift,
                                struct scratch *scratch, float *seen);
SIMD_DECLARE(lift_ground);
