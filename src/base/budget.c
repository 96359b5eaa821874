#include "base/budget.h"

#include <assert.h>

#include "base/util.h"

static size_t spare_for(const struct budget *budget, size_t bytes, enum holding holding) {
    return holding == HOLDING_LASTING ? budget->limit / 4 : MIN(budget->limit / 8, 16 * bytes);
}

bool charge_add(struct charge *charge, struct budget *budget, size_t bytes, enum holding holding) {
    assert(!charge->budget || charge->budget == budget);
    size_t used = budget->used, spare = spare_for(budget, bytes, holding);
    do {
        if (holding != HOLDING_ALONE && used > charge->bytes &&
            used + bytes + spare > budget->limit)
            return false;
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    *charge = (struct charge){budget, charge->bytes + bytes};
    return true;
}

void charge_reduce(struct charge *charge, size_t bytes) {
    if (bytes >= charge->bytes)
        return;
    charge->budget->used -= charge->bytes - bytes;
    charge->bytes = bytes;
}

void charge_release(struct charge *charge) {
    charge_reduce(charge, 0);
    charge->budget = NULL;
}

void budget_complain(struct budget *budget, size_t bytes) {
    size_t known = budget->shortfall;
    size_t wanted = bytes > budget->limit / 4 ? 0 : bytes + spare_for(budget, bytes, HOLDING_BRIEF);
    while (known < wanted && !atomic_compare_exchange_weak(&budget->shortfall, &known, wanted))
        continue;
}
