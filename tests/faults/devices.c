/* Makes the disk and the graphics device fail, and holds workers at a gate. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <errno.h>
#include <stdbool.h>

#include "switches.h"

static struct switches *switches;
static _Thread_local long resets_before_context;

__attribute__((constructor)) static void attach(void) {
    switches = switches_map();
}

/* SQLite writes with this, and nothing else in the daemon does.
 * NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset) {
    int fault = (int)switches->write_errno;
    if (fault == 0)
        return REAL(pwrite64)(file, bytes, size, offset);
    errno = fault;
    return -1;
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list) {
    resets_before_context = switches->resets;
    return switches->refuse_contexts
               ? EGL_NO_CONTEXT
               : REAL(eglCreateContext)(dpy, config, share_context, attrib_list);
}

static bool context_is_lost(void) {
    return resets_before_context != switches->resets;
}

GLenum glGetGraphicsResetStatus(void) {
    return context_is_lost() ? GL_UNKNOWN_CONTEXT_RESET : REAL(glGetGraphicsResetStatus)();
}

/* As with a real driver, a lost context leaves the pixels as they were and reports no error. */
void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  void *pixels) {
    switches_pass_gate(switches);
    if (!context_is_lost())
        REAL(glReadPixels)(x, y, width, height, format, type, pixels);
}
