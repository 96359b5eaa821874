/* Cells that wait their turn, lowest first. It borrows its entries, which must have room for all.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct waiting {
    float height;
    int32_t cell;
};

struct heap {
    struct waiting *entries;
    size_t count;
};

static inline void heap_push(struct heap *heap, struct waiting entry) {
    size_t at = heap->count++;
    for (; at > 0 && heap->entries[(at - 1) / 2].height > entry.height; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static inline struct waiting heap_pop(struct heap *heap) {
    struct waiting *entries = heap->entries, last = entries[--heap->count], lowest = entries[0];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += entries[child + 1].height < entries[child].height;
        if (entries[child].height >= last.height)
            break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return lowest;
}
