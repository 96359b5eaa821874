#include "render/renderer.h"

#include <stddef.h>
#include <stdlib.h>
#include <time.h>

#include "render/canvas.h"

/* Bytes of textures. The first is enough for a 1280×720 3D view, and the second for tiles. */
#define KEPT_BUSY (80 * MIB)
#define KEPT_IDLE (4 * MIB)

enum { NAP_NANOSECONDS = 50000 };

struct view_state {
    struct view_state *next;
    const struct view *view;
    max_align_t bytes[];
};

struct renderer {
    const struct device *device;
    bool has_context;
    struct canvas canvas;
    struct view_state *states; /* a list, of the views that have drawn in this context */
};

static bool start(struct renderer *renderer, struct error *error) {
    renderer->has_context = device_enter(renderer->device, error);
    if (renderer->has_context)
        canvas_init(&renderer->canvas);
    return renderer->has_context;
}

/* Every GL object goes with the context. */
static void stop(struct renderer *renderer) {
    if (renderer->has_context)
        device_leave(renderer->device);
    renderer->has_context = false;
    canvas_clear(&renderer->canvas);
    while (renderer->states) {
        struct view_state *next = renderer->states->next;
        free(renderer->states);
        renderer->states = next;
    }
}

struct renderer *renderer_create(const struct device *device, struct error *error) {
    struct renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        error_no_memory(error);
        return NULL;
    }
    renderer->device = device;
    if (start(renderer, error))
        return renderer;
    free(renderer);
    return NULL;
}

void renderer_destroy(struct renderer *renderer) {
    if (renderer)
        stop(renderer);
    free(renderer);
}

/* NULL if there is no memory for it. */
static void *state_of(struct renderer *renderer, const struct view *view) {
    for (struct view_state *state = renderer->states; state; state = state->next)
        if (state->view == view)
            return state->bytes;
    struct view_state *state = calloc(1, sizeof *state + view->state_size);
    if (!state)
        return NULL;
    state->view = view;
    state->next = renderer->states;
    renderer->states = state;
    return state->bytes;
}

static bool draw(struct renderer *renderer, const struct scene *scene, struct error *error) {
    const struct view *view = scene->picture->view;
    void *state = state_of(renderer, view);
    return state ? view->draw(&renderer->canvas, state, scene, error) : error_no_memory(error);
}

/* A lost context draws nothing and may report no error, so the reset status counts too. */
static bool check_context(struct error *error) {
    GLenum fault = glGetError();
    if (glGetGraphicsResetStatus() != GL_NO_ERROR)
        return error_set(error, ERROR_BUSY, "the graphics device was reset");
    if (fault == GL_OUT_OF_MEMORY)
        return error_no_memory(error);
    return fault == GL_NO_ERROR || error_set(error, ERROR_INTERNAL, "OpenGL error 0x%x", fault);
}

/* Some drivers spin while they wait, which would take a core from other work. */
static void sleep_until_drawn(void) {
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (fence && glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED)
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    glDeleteSync(fence);
}

static bool start_over(struct renderer *renderer) {
    stop(renderer);
    start(renderer, &(struct error){0});
    return false;
}

bool renderer_draw(struct renderer *renderer, const struct scene *scene, struct error *error) {
    if (!renderer->has_context && !start(renderer, error)) {
        error->kind = ERROR_BUSY; /* it may come back, and another replica can draw meanwhile */
        return false;
    }
    return draw(renderer, scene, error) || start_over(renderer);
}

bool renderer_read(struct renderer *renderer, const struct scene *scene, unsigned char *pixels,
                   struct error *error) {
    GLenum format = picture_channels(scene->picture) == 1 ? GL_RED : GL_RGB;
    sleep_until_drawn();
    glReadPixels(0, 0, scene->window.width, scene->rows, format, GL_UNSIGNED_BYTE, pixels);
    if (!check_context(error))
        return start_over(renderer);
    canvas_trim(&renderer->canvas, KEPT_BUSY);
    return true;
}

void renderer_rest(struct renderer *renderer) {
    if (renderer->has_context)
        canvas_trim(&renderer->canvas, KEPT_IDLE);
}
