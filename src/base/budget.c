#include "base/budget.h"

#include <assert.h>

bool charge_take(struct charge *charge, struct budget *budget, size_t bytes, size_t spare) {
    assert(!charge->budget);
    size_t used = budget->used;
    do {
        if (used > 0 && used + bytes + spare > budget->limit)
            return false;
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    *charge = (struct charge){budget, bytes};
    return true;
}

void charge_release(struct charge *charge) {
    if (charge->budget)
        charge->budget->used -= charge->bytes;
    *charge = (struct charge){0};
}
