/* The plan of a JSON document, which is made already. Stateless. */
#pragma once

#include <jansson.h>

#include "engine/plan.h"

/* Takes over the document. NULL for one means that memory ran out. */
const struct plan *document_plan(json_t *document, struct error *error);
