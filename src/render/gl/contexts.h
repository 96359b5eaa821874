/* OpenGL 4.3 contexts, spread over cards that all draw alike.
 *
 * One thread adds the cards, reserves and clears, while no other has a context. In between, any
 * thread may enter and leave.
 */
#pragma once

#include <EGL/egl.h>
#include <stdatomic.h>

#include "base/error.h"

enum { CARDS_MAX = 32, CONTEXTS_MAX = 256 };

struct card {
    EGLDisplay display; /* initialised */
    bool reports_resets;
};

/* Starts zeroed. */
struct contexts {
    struct card cards[CARDS_MAX];
    int card_count;
    struct reserved_context {
        int card;
        EGLContext context;
    } reserved[CONTEXTS_MAX];
    atomic_int reserved_count;
};

/* Gives the calling thread a context on this one card. */
bool card_enter(const struct card *card, struct error *error);
void card_leave(const struct card *card);

/* Makes contexts on each card in turn, for threads to come. Returns how many there are, which is
 * fewer than `wanted` if the cards give no more. */
int contexts_reserve(struct contexts *contexts, int wanted);

/* Destroys those that no thread took. */
void contexts_clear(struct contexts *contexts);

/* Takes a reserved context, or makes one. A thread that comes back has had a failure, so it starts
 * with the card after its last. */
bool contexts_enter(struct contexts *contexts, struct error *error);
void contexts_leave(const struct contexts *contexts);
