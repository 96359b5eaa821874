/* Keeps a base's heights. Finer levels grow hillsides on the root, which raises the ground. So the
 * root is lowered by what they are found to add, and where a river has cut it too low, its
 * hillsides are lifted. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"
#include "terrain/eroded/marks.h"

/* For struct landform's correct(). */
void fidelity_correct(const struct landform *landform, const struct level *level,
                      const struct marks *marks, struct drainage drainage, struct scratch *scratch);
