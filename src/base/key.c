#include "base/key.h"

#include <assert.h>
#include <sodium/core.h>

void key_init(void) {
    int state = sodium_init();
    assert(state >= 0);
}

static void flush(struct key_draft *draft) {
    crypto_generichash_update(&draft->state, draft->run, draft->waiting);
    draft->waiting = 0;
}

static void add(struct key_draft *draft, const void *bytes, size_t size) {
    if (size > sizeof draft->run - draft->waiting) {
        flush(draft);
        crypto_generichash_update(&draft->state, bytes, size);
    } else {
        memcpy(draft->run + draft->waiting, bytes, size);
        draft->waiting += size;
    }
}

void key_begin(struct key_draft *draft, const char *kind) {
    crypto_generichash_init(&draft->state, NULL, 0, sizeof(struct key));
    draft->waiting = 0;
    key_add_text(draft, kind);
}

/* The size goes first, so that no bytes can run on into the next value. */
void key_add_bytes(struct key_draft *draft, const void *bytes, size_t size) {
    key_add_integer(draft, (int64_t)size);
    add(draft, bytes, size);
}

void key_add_text(struct key_draft *draft, const char *text) {
    add(draft, text, strlen(text) + 1);
}

void key_add_number(struct key_draft *draft, double number) {
    number += 0.0; /* -0 becomes 0 */
    add(draft, &number, sizeof number);
}

void key_add_integer(struct key_draft *draft, int64_t integer) {
    add(draft, &integer, sizeof integer);
}

void key_add_key(struct key_draft *draft, const struct key *key) {
    add(draft, key, sizeof *key);
}

struct key key_finish(struct key_draft *draft) {
    struct key key;
    flush(draft);
    crypto_generichash_final(&draft->state, (unsigned char *)key.words, sizeof key);
    return key;
}

struct key key_within(const struct key *owner, const char *kind, const int64_t *integers,
                      size_t count) {
    struct key_draft draft;
    key_begin(&draft, kind);
    key_add_key(&draft, owner);
    add(&draft, integers, count * sizeof *integers);
    return key_finish(&draft);
}
