#include "outputs/output.h"

const struct output *output_at(size_t index) {
    static const struct output *const outputs[] = {&heightmap_output, &image_output,
                                                   &features_output, &mesh_output, NULL};
    return outputs[MIN(index, COUNT(outputs) - 1)];
}
