/* Bytes that are set aside against a limit before they are allocated.
 *
 * Each kind of charge must leave some of the limit spare, so that what is large or lasting cannot
 * shut out what is small and brief.
 *
 * A budget is safe from any thread. A charge starts zeroed, and has one owner.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#define NO_MEMORY_LEFT "the memory for requests under way is all in use"

struct budget {
    size_t limit;
    atomic_size_t used;
    atomic_size_t shortfall; /* the most that was wanted in vain, since it was last taken */
};

struct charge {
    struct budget *budget;
    size_t bytes;
};

enum holding {
    HOLDING_ALONE,   /* all else in the budget is for the same job, so it is always let in */
    HOLDING_BRIEF,   /* it leaves room for many more of its size */
    HOLDING_LASTING, /* a client decides how long it lasts, so it leaves a quarter of the limit */
};

/* Adds to a charge, if there is room. One that is alone in the budget may be of any size. */
bool charge_add(struct charge *charge, struct budget *budget, size_t bytes, enum holding holding);

/* Gives back all but so many bytes. */
void charge_reduce(struct charge *charge, size_t bytes);

void charge_release(struct charge *charge);

/* Records that so many bytes were wanted in vain, for whoever can free some. What is large has no
 * claim on others. */
void budget_complain(struct budget *budget, size_t bytes);
