#include "terrain/slope.h"

void slope_rule(const struct world *world, const struct field *inputs, const struct field *field,
                struct scratch *scratch) {
    (void)world, (void)scratch;
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_SLOPE];
    const float *elevations = field_at(inputs, LAYER_ELEVATION, window);
    ptrdiff_t stride = inputs->window.width;
    for (ptrdiff_t row = 0; row < window->height; row++)
        SIMD(slope_row, elevations + row * stride, stride, window->width, (float)window->spacing,
             samples + row * window->width);
}
