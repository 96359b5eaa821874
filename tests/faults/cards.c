/* Makes up graphics cards, which EGL lists ahead of the software device that really draws for them,
 * and shows the daemon the folder FAULT_ROOT in place of /dev and /sys. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "switches.h"

#define EXTENSION(type, name) ((type)REAL(eglGetProcAddress)(name))

static struct switches *switches;
static EGLDeviceEXT software;
static _Thread_local struct fake_card *current;

__attribute__((constructor)) static void attach(void) {
    switches = switches_map();
}

/* A made-up card's address serves as its device and as its display. NULL for a real one. */
static struct fake_card *fake(void *handle) {
    for (int i = 0; i < FAKE_CARDS; i++)
        if (handle == &switches->cards[i])
            return handle;
    return NULL;
}

static bool is(const struct fake_card *card, enum card_kind kind) {
    return card && card->kind == kind;
}

static EGLDisplay real(EGLDisplay display) {
    return fake(display) ? REAL(eglGetPlatformDisplay)(EGL_PLATFORM_DEVICE_EXT, software, NULL)
                         : display;
}

static const char *query_string(EGLDeviceEXT device, EGLint name) {
    return fake(device)
               ? "EGL_EXT_device_drm"
               : EXTENSION(PFNEGLQUERYDEVICESTRINGEXTPROC, "eglQueryDeviceStringEXT")(device, name);
}

/* The machine's own cards are left out. */
static EGLBoolean query_devices(EGLint most, EGLDeviceEXT *devices, EGLint *count) {
    EXTENSION(PFNEGLQUERYDEVICESEXTPROC, "eglQueryDevicesEXT")(most, devices, count);
    for (int i = 0; i < *count; i++)
        if (strstr(query_string(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software"))
            software = devices[i];
    for (*count = 0; *count < FAKE_CARDS && switches->cards[*count].kind != CARD_ABSENT; ++*count)
        devices[*count] = &switches->cards[*count];
    devices[(*count)++] = software;
    return EGL_TRUE;
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname) {
    if (strcmp(procname, "eglQueryDevicesEXT") == 0)
        return (void (*)(void))query_devices;
    if (strcmp(procname, "eglQueryDeviceStringEXT") == 0)
        return (void (*)(void))query_string;
    return REAL(eglGetProcAddress)(procname);
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list) {
    return fake(native_display)
               ? native_display
               : REAL(eglGetPlatformDisplay)(platform, native_display, attrib_list);
}

EGLBoolean eglInitialize(EGLDisplay dpy, EGLint *major, EGLint *minor) {
    return !is(fake(dpy), CARD_DEAD) && REAL(eglInitialize)(real(dpy), major, minor);
}

EGLBoolean eglTerminate(EGLDisplay dpy) {
    return fake(dpy) || REAL(eglTerminate)(dpy);
}

static bool asks_for_resets(const EGLint *attributes) {
    for (; *attributes != EGL_NONE; attributes += 2)
        if (*attributes == EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY)
            return true;
    return false;
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list) {
    struct fake_card *card = fake(dpy);
    if ((is(card, CARD_NO_RESETS) && asks_for_resets(attrib_list)) ||
        (is(card, CARD_ONE_CONTEXT) && card->contexts > 0))
        return EGL_NO_CONTEXT;
    if (card)
        card->contexts++;
    return REAL(eglCreateContext)(real(dpy), config, share_context, attrib_list);
}

EGLBoolean eglDestroyContext(EGLDisplay dpy, EGLContext ctx) {
    if (fake(dpy))
        fake(dpy)->contexts--;
    return REAL(eglDestroyContext)(real(dpy), ctx);
}

EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx) {
    current = fake(dpy);
    return REAL(eglMakeCurrent)(real(dpy), draw, read, ctx);
}

const GLubyte *glGetString(GLenum name) {
    if (name == GL_RENDERER && current && !is(current, CARD_SOFTWARE))
        return (const GLubyte *)(is(current, CARD_OTHER_MODEL) ? "Mock 2000" : "Mock 1000");
    if (name == GL_VERSION && is(current, CARD_OTHER_VERSION))
        return (const GLubyte *)"4.6 Mock 2";
    return REAL(glGetString)(name);
}

void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  void *pixels) {
    switches_pass_gate(switches);
    REAL(glReadPixels)(x, y, width, height, format, type, pixels);
}

GLenum glGetGraphicsResetStatus(void) {
    return is(current, CARD_RESETTING) ? GL_UNKNOWN_CONTEXT_RESET
                                       : REAL(glGetGraphicsResetStatus)();
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *paths) {
    char moved[PATH_MAX];
    snprintf(moved, sizeof moved, "%s%s", getenv("FAULT_ROOT"), pattern);
    return REAL(glob)(moved, flags, on_error, paths);
}

/* A file with no permissions is closed even to root. */
int access(const char *path, int mode) {
    struct stat file;
    if (mode == F_OK || stat(path, &file) != 0 || (file.st_mode & ACCESSPERMS) != 0)
        return REAL(access)(path, mode);
    errno = EACCES;
    return -1;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
