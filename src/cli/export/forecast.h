/* Says what an export will take, and refuses one that cannot be done. Stateless. */
#pragma once

#include "cli/export/destination.h"
#include "cli/export/sample.h"

/* For `count` tiles like the sample's. A dry run is told of a refusal, and does not fail. */
bool forecast(const struct destination *destination, const struct sample *sample, size_t count,
              struct error *error);
