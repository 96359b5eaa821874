#include "render/view.h"

#define VIEWS(X) X(map) X(orbit) X(camera)

#define DECLARE(name) extern const struct view name##_view;
#define LIST(name) &name##_view,

VIEWS(DECLARE)

const struct view *view_at(size_t index) {
    static const struct view *const views[] = {VIEWS(LIST) NULL};
    return views[MIN(index, COUNT(views) - 1)];
}
