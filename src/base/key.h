/* The identity of a result or a memo: a digest of every value that decides its bytes.
 *
 * It is 256 bits of BLAKE2b, so input of any length fits, and no crafted request can pass for
 * another. A key is a plain value. A draft lives on one thread's stack.
 */
#pragma once

#include <sodium/crypto_generichash.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/util.h"

struct key {
    uint64_t words[4];
};

struct key_draft {
    crypto_generichash_state state;
    size_t waiting; /* values are a few bytes each, so they go to the hash in runs */
    unsigned char run[512];
};

/* Call it before any other thread exists. */
void key_init(void);

void key_begin(struct key_draft *draft, const char *kind);
void key_add_bytes(struct key_draft *draft, const void *bytes, size_t size);
void key_add_text(struct key_draft *draft, const char *text);
void key_add_number(struct key_draft *draft, double number);
void key_add_integer(struct key_draft *draft, int64_t integer);
void key_add_key(struct key_draft *draft, const struct key *key);
struct key key_finish(struct key_draft *draft);

/* The key of something that belongs to `owner`, and that some integers tell from its like. */
#define KEY_WITHIN(owner, kind, ...)                                                               \
    key_within(owner, kind, (const int64_t[]){__VA_ARGS__}, COUNT(((const int64_t[]){__VA_ARGS__})))

struct key key_within(const struct key *owner, const char *kind, const int64_t *integers,
                      size_t count);

static inline bool key_equal(const struct key *a, const struct key *b) {
    return memcmp(a, b, sizeof *a) == 0;
}
