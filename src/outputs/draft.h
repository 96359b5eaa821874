/* Fields that are needed whole, and are too large for one step. They are filled a block to a step,
 * in a piece's second draft. A plain value that borrows its fields. */
#pragma once

#include "outputs/output.h"

struct draft {
    const struct world *world;
    struct field *fields;
    int count;
};

size_t draft_size(const struct draft *draft);

size_t draft_steps(const struct draft *draft);

/* Points the fields at the piece's memory, which it makes the first time. */
bool draft_attach(const struct draft *draft, struct piece *piece, struct error *error);

/* Does the piece's step, which is one of the first draft_steps(). */
bool draft_step(const struct draft *draft, struct worker *worker, struct piece *piece,
                struct error *error);
