#include "cache/sizes.h"

/* An entry is a size in its low bits, and more of the key in the rest. */
#define SIZE_BITS (((uint64_t)1 << 30) - 1)

void sizes_put(struct sizes *sizes, const struct key *key, size_t size) {
    if (size <= SIZE_BITS)
        sizes->entries[key->words[0] % SIZES_KEPT] = (key->words[1] & ~SIZE_BITS) | size;
}

size_t sizes_get(const struct sizes *sizes, const struct key *key) {
    uint64_t entry = sizes->entries[key->words[0] % SIZES_KEPT];
    return (entry ^ key->words[1]) & ~SIZE_BITS ? 0 : entry & SIZE_BITS;
}
