#include "terrain/algorithm.h"

#define ALGORITHMS(X)                                                                              \
    X(perlin)                                                                                      \
    X(simplex)                                                                                     \
    X(spectral)                                                                                    \
    X(diamond_square)                                                                              \
    X(subdivision)                                                                                 \
    X(island)                                                                                      \
    X(continents)                                                                                  \
    X(region)

#define DECLARE(name) extern const struct algorithm name##_algorithm;
#define LIST(name) &name##_algorithm,

ALGORITHMS(DECLARE)

const struct algorithm *algorithm_at(size_t index) {
    static const struct algorithm *const algorithms[] = {ALGORITHMS(LIST) NULL};
    return algorithms[MIN(index, COUNT(algorithms) - 1)];
}
