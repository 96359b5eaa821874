#include "base/key.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

void key_init(struct key *key, const char *kind) {
    key->size = 0;
    key_add_text(key, kind);
}

void key_add(struct key *key, const void *bytes, size_t size) {
    assert(size <= sizeof key->bytes - key->size);
    memcpy(key->bytes + key->size, bytes, size);
    key->size += size;
}

void key_add_text(struct key *key, const char *text) {
    key_add(key, text, strlen(text) + 1);
}

void key_add_number(struct key *key, double number) {
    number += 0.0; /* -0 becomes 0 */
    key_add(key, &number, sizeof number);
}

void key_add_integer(struct key *key, int64_t integer) {
    key_add(key, &integer, sizeof integer);
}

void key_add_digest(struct key *key, const void *bytes, size_t size) {
    XXH128_hash_t digest = XXH3_128bits(bytes, size);
    key_add(key, &digest, sizeof digest);
}

void key_seal(struct key *key) {
    XXH128_hash_t hash = XXH3_128bits(key->bytes, key->size);
    key->hash[0] = hash.low64;
    key->hash[1] = hash.high64;
}

bool key_equal(const struct key *a, const struct key *b) {
    return a->hash[0] == b->hash[0] && a->size == b->size &&
           memcmp(a->bytes, b->bytes, a->size) == 0;
}
