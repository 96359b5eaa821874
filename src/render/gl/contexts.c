#include "render/gl/contexts.h"

#include <EGL/eglext.h>

/* The card of this thread's present or last context. */
static _Thread_local int own_card = -1;

static EGLContext create(const struct card *card) {
    const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 3},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {card->reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
         EGL_LOSE_CONTEXT_ON_RESET},
        {EGL_NONE},
    };
    eglBindAPI(EGL_OPENGL_API);
    return eglCreateContext(card->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                            (const EGLint *)attributes);
}

/* Takes over the context, which is EGL_NO_CONTEXT if making it has just failed. */
static bool make_current(const struct card *card, EGLContext context, struct error *error) {
    if (context && eglBindAPI(EGL_OPENGL_API) &&
        eglMakeCurrent(card->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return true;
    error_set(error, ERROR_INTERNAL, "the device gives no OpenGL 4.3 context (EGL error 0x%x)",
              (unsigned)eglGetError());
    if (context)
        eglDestroyContext(card->display, context);
    return false;
}

bool card_enter(const struct card *card, struct error *error) {
    return make_current(card, create(card), error);
}

void card_leave(const struct card *card) {
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(card->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (context)
        eglDestroyContext(card->display, context);
    eglReleaseThread();
}

int contexts_reserve(struct contexts *contexts, int wanted) {
    int count = contexts->reserved_count, refusals = 0;
    /* It gives up once every card has refused twice running. */
    for (int turn = 0; count < MIN(wanted, CONTEXTS_MAX) && refusals < 2 * contexts->card_count;
         turn++) {
        int card = turn % contexts->card_count;
        EGLContext context = create(&contexts->cards[card]);
        refusals = context ? 0 : refusals + 1;
        if (context)
            contexts->reserved[count++] = (struct reserved_context){card, context};
    }
    contexts->reserved_count = count;
    return MIN(count, wanted);
}

/* NULL if none is left. */
static const struct reserved_context *take_reserved(struct contexts *contexts) {
    int count = contexts->reserved_count;
    while (count > 0)
        if (atomic_compare_exchange_weak(&contexts->reserved_count, &count, count - 1))
            return &contexts->reserved[count - 1];
    return NULL;
}

void contexts_clear(struct contexts *contexts) {
    for (const struct reserved_context *left; (left = take_reserved(contexts));)
        eglDestroyContext(contexts->cards[left->card].display, left->context);
}

bool contexts_enter(struct contexts *contexts, struct error *error) {
    const struct reserved_context *reserved = own_card < 0 ? take_reserved(contexts) : NULL;
    if (reserved) {
        own_card = reserved->card;
        if (make_current(&contexts->cards[own_card], reserved->context, error))
            return true;
    }
    for (int tried = 0; tried < contexts->card_count; tried++) {
        own_card = (own_card + 1) % contexts->card_count;
        if (card_enter(&contexts->cards[own_card], error))
            return true;
    }
    return false;
}

void contexts_leave(const struct contexts *contexts) {
    card_leave(&contexts->cards[own_card]);
}
