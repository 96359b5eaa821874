/* A run of one drawn river over land: a chain of the root's cells from its source down, each of
 * which must drain into the next. It belongs to one thread, and its arrays are in the scratch. */
#pragma once

#include "terrain/guide/canvas.h"

struct cell_chain {
    const struct canvas *canvas;
    float catchment;         /* cells, that it is to have from its source */
    int32_t *cells, *places; /* and for each cell of the canvas, where in those it may be */
    size_t count;
};

static inline int32_t chain_last(const struct cell_chain *chain) {
    return chain->cells[chain->count - 1];
}

bool chain_holds(const struct cell_chain *chain, int32_t cell);

/* The height of its water at its last cell. */
float chain_level(const struct cell_chain *chain);

/* Adds a neighbour of the last cell. The sea or another river finishes it. */
void chain_add(struct cell_chain *chain, int32_t cell);

/* Puts it in the marks, and starts another. Its last cell finds its own way on. */
void chain_finish(struct cell_chain *chain);
