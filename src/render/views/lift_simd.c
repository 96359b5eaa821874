/* Each pixel row is cut into a few scan lines. What a scan line sees is the southernmost sample
 * that has risen to it or above it: that is the nearest ground, and the line meets the slope
 * between that sample and the next.
 *
 * So each sample marks the line that it lands on, a running maximum down the column carries the
 * marks over the gaps, and each line interpolates. All arithmetic is on differences between rows,
 * so a pixel comes out the same in any tile or strip.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/util.h"
#include "render/views/lift.h"

enum { LINES = 3, BLOCK = 32 };

struct columns {
    const float *heights;
    int stride, width;
    int rows;   /* of pixels */
    float lift; /* in scan lines */
};

/* How many lines above its own pixel row's first line a sample lands. */
SIMD_INLINE float rise(float height, float lift) {
    return height * lift - (LINES - 1) * 0.5F;
}

static void mark_lines(const struct columns *columns, int ground_rows,
                       int16_t (*restrict marks)[BLOCK]) {
    int lines = columns->rows * LINES, width = columns->width;
    memset(marks, 0, sizeof marks[0] * (size_t)lines);
    for (int row = 0; row < ground_rows - 1; row++) {
        const float *heights = columns->heights + row * columns->stride;
        int landing[BLOCK];
        for (int i = 0; i < width; i++) {
            int line = row * LINES - (int)floorf(rise(heights[i], columns->lift));
            landing[i] = CLAMP(line, 0, lines); /* one spare line takes those below the picture */
        }
        for (int i = 0; i < width; i++)
            marks[landing[i]][i] = (int16_t)row;
    }
}

SIMD_INLINE void add_line(const struct columns *columns, int line, const int16_t *restrict nearest,
                          float *restrict sum) {
    float north[BLOCK] = {0}, south[BLOCK] = {0};
    for (int i = 0; i < columns->width; i++) {
        const float *at = columns->heights + nearest[i] * columns->stride + i;
        north[i] = at[0];
        south[i] = at[columns->stride];
    }
    for (int i = 0; i < BLOCK; i++) {
        float past = (float)(line - nearest[i] * LINES) + rise(north[i], columns->lift);
        float length = LINES + (north[i] - south[i]) * columns->lift;
        float share = past / MAX(length, 1e-6F);
        sum[i] += north[i] + CLAMP(share, 0.0F, 1.0F) * (south[i] - north[i]);
    }
}

static void scan_lines(const struct columns *columns, int16_t (*marks)[BLOCK], float *seen) {
    int16_t nearest[BLOCK] = {0};
    for (int row = 0; row < columns->rows; row++, seen += columns->stride) {
        float sum[BLOCK] = {0};
        for (int line = row * LINES; line < (row + 1) * LINES; line++) {
            for (int i = 0; i < BLOCK; i++)
                nearest[i] = MAX(nearest[i], marks[line][i]);
            add_line(columns, line, nearest, sum);
        }
        for (int i = 0; i < columns->width; i++)
            seen[i] = sum[i] * (1.0F / LINES);
    }
}

void SIMD_DEFINE(lift_ground)(const float *heights, int width, int rows, float lift,
                              struct scratch *scratch, float *seen) {
    int16_t(*marks)[BLOCK] = scratch_take(scratch, sizeof marks[0] * (size_t)(rows * LINES + 1));
    for (int first = 0; first < width; first += BLOCK) {
        struct columns columns = {heights + first, width, MIN(BLOCK, width - first), rows,
                                  lift * LINES};
        mark_lines(&columns, rows + lift_apron(lift), marks);
        scan_lines(&columns, marks, seen + first);
    }
}
