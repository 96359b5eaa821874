/* The identity of a result: every value that decides its bytes, in a fixed order.
 *
 * Stores compare whole keys, not hashes, so no crafted request can pass for another. A key is a
 * plain value: start it with key_init(), add to it, then seal it.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct key {
    uint64_t hash[2]; /* set by key_seal() */
    size_t size;
    unsigned char bytes[768];
};

void key_init(struct key *key, const char *kind);
void key_add(struct key *key, const void *bytes, size_t size);
void key_add_text(struct key *key, const char *text);
void key_add_number(struct key *key, double number);
void key_add_integer(struct key *key, int64_t integer);

/* Adds a hash of input too long to keep. Such a key is fit for an ETag, but not for a store. */
void key_add_digest(struct key *key, const void *bytes, size_t size);

void key_seal(struct key *key);
bool key_equal(const struct key *a, const struct key *b);
