/* One thread's working memory, used like a stack.
 *
 * Its pages stay mapped between tiles, which saves a page fault for every 4 KiB touched. The
 * address space is reserved once and is far more than any step needs, so taking memory
 * cannot fail and needs no check. Never shared between threads.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct scratch {
    unsigned char *base;
    size_t used;
    size_t touched; /* the most used since pages were last given back */
};

bool scratch_init(struct scratch *scratch);
void scratch_clear(struct scratch *scratch);

/* Uninitialised memory, aligned for any vector. */
void *scratch_take(struct scratch *scratch, size_t size);

#define SCRATCH_ARRAY(scratch, type, count)                                                        \
    ((type *)scratch_take(scratch, sizeof(type) * (size_t)(count)))

#define SCRATCH_ZEROS(scratch, type, count)                                                        \
    ((type *)memset(SCRATCH_ARRAY(scratch, type, count), 0, sizeof(type) * (size_t)(count)))

/* Frees everything taken since `used` had the value `mark`. */
void scratch_rewind(struct scratch *scratch, size_t mark);

/* Frees everything, and returns to the system the pages that an unusually large job touched. */
void scratch_reset(struct scratch *scratch);

/* The same, keeping only what a tile needs. */
void scratch_rest(struct scratch *scratch);
