#include "render/style.h"

#define STYLES(X)                                                                                  \
    X(outline)                                                                                     \
    X(relief)                                                                                      \
    X(natural)                                                                                     \
    X(hillshade)                                                                                   \
    X(landmask)                                                                                    \
    X(normal)

#define DECLARE(name) extern const struct style name##_style;
#define LIST(name) &name##_style,

STYLES(DECLARE)

const struct style *style_at(size_t index) {
    static const struct style *const styles[] = {STYLES(LIST) NULL};
    return styles[MIN(index, COUNT(styles) - 1)];
}
