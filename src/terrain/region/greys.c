#include "terrain/region/greys.h"

#include "terrain/eroded/level.h"
#include "terrain/region/png_heights.h"

enum { TERRACE_PASSES = 12 };

/* Catmull and Rom's cubic, which passes through its samples. */
static float cubic(float distance) {
    float d = fabsf(distance);
    return d < 1 ? (1.5F * d - 2.5F) * d * d + 1 : d < 2 ? ((2.5F - 0.5F * d) * d - 4) * d + 2 : 0;
}

/* Stretches or shrinks each row to `side` values, and writes it as a column. */
static const float *resized(const float *values, int width, int height, int side,
                            struct scratch *scratch) {
    float *turned = SCRATCH_ARRAY(scratch, float, side *height);
    float step = (float)width / (float)side, wide = MAX(step, 1.0F);
    for (ptrdiff_t i = 0; i < side; i++) {
        float middle = ((float)i + 0.5F) * step - 0.5F, *column = turned + i * height, total = 0;
        memset(column, 0, sizeof *column * (size_t)height);
        for (int from = (int)floorf(middle - 2 * wide); (float)from < middle + 2 * wide; from++) {
            float weight = cubic(((float)from - middle) / wide);
            total += weight;
            for (ptrdiff_t j = 0; j < height; j++)
                column[j] += weight * values[j * width + CLAMP(from, 0, width - 1)];
        }
        for (ptrdiff_t j = 0; j < height; j++)
            column[j] /= total;
    }
    return turned;
}

/* Its rows, each the mean of some of the picture's, so that no more than a thousand are held. */
static float *rows_of(struct png_heights png, int *count, struct scratch *scratch) {
    *count = MIN(png.height, GREYS_SIDE_MAX);
    float *rows = SCRATCH_ARRAY(scratch, float, png.width **count);
    for (ptrdiff_t j = 0; j < *count; j++) {
        ptrdiff_t first = (j * png.height + *count / 2) / *count,
                  end = ((j + 1) * png.height + *count / 2) / *count;
        for (ptrdiff_t i = 0; i < png.width; i++) {
            float sum = 0;
            for (ptrdiff_t row = first; row < end; row++)
                sum += (float)png.greys[row * png.width + i];
            rows[j * png.width + i] = sum / (float)(end - first) / UINT16_MAX;
        }
    }
    return rows;
}

/* Smooths the terraces of 8 bits, and moves no value by more than half of one. Black stays black.
 */
static void smooth_terraces(struct cells cells, const float *greys, struct scratch *scratch,
                            float *smooth) {
    for (int pass = 0; pass < TERRACE_PASSES; pass++) {
        level_blur(cells, 1, scratch, smooth);
        for (size_t i = 0; i < cells_count(cells); i++) {
            float half = greys[i] > 0 ? 0.5F / UINT8_MAX : 0;
            smooth[i] = CLAMP(smooth[i], greys[i] - half, greys[i] + half);
        }
    }
}

bool greys_read(const struct value *picture, struct cells sheet, struct scratch *scratch,
                float *smooth) {
    size_t mark = scratch->used;
    struct png_heights png = png_heights_decode(picture, scratch);
    if (!png.greys)
        return false;
    int height;
    const float *rows = rows_of(png, &height, scratch);
    const float *columns = resized(rows, png.width, height, sheet.width, scratch);
    const float *greys = resized(columns, height, sheet.width, sheet.height, scratch);
    memcpy(smooth, greys, sizeof *smooth * cells_count(sheet));
    if (png.depth <= 8)
        smooth_terraces(sheet, greys, scratch, smooth);
    for (size_t i = 0; i < cells_count(sheet); i++)
        smooth[i] =
            smooth[i] > 0.25F / UINT8_MAX || png.depth > 8 ? CLAMP(smooth[i], 0.0F, 1.0F) : 0;
    scratch_rewind(scratch, mark);
    return true;
}
