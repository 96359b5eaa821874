/* /v1/batch: many files in one archive, with a manifest. Stateless. */
#pragma once

#include "routes/route.h"

const struct plan *batch_plan(const struct call *call, struct error *error);
