/* A checked PNG, stretched or shrunk to a square of cells. Stateless. */
#pragma once

#include "base/cells.h"
#include "base/scratch.h"
#include "params/value.h"

enum { GREYS_SIDE_MAX = 1024 };

/* Writes them from 0 for black to 1 for white. False only for lack of memory. */
bool greys_read(const struct value *picture, struct cells sheet, struct scratch *scratch,
                float *smooth);
