/* /v1/catalog: what there is to choose from, straight from the tables. Stateless. */
#pragma once

#include "routes/route.h"

const struct plan *catalog_plan(const struct call *call, struct error *error);
