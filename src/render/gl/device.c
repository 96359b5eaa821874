#include "render/gl/device.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/gl/gl.h"

enum { DEVICES_MAX = 32 };

struct device {
    EGLDisplay display;
    bool is_gpu;
    int largest_side;
    char name[128];
};

/* EGL's state is the whole process's, and so is this. */
static atomic_bool lost;

static int list_devices(EGLDeviceEXT *devices) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    return query && query(DEVICES_MAX, devices, &count) ? count : 0;
}

static bool is_software(EGLDeviceEXT device) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

bool device_enter(const struct device *device, struct error *error) {
    static const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 3},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET},
        {EGL_NONE},
    };
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(device->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          (const EGLint *)attributes);
    bool entered =
        context && eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    lost = !entered;
    if (entered)
        return true;
    error_set(error, ERROR_INTERNAL, "the device gives no OpenGL 4.3 context (EGL error 0x%x)",
              (unsigned)eglGetError());
    if (context)
        eglDestroyContext(device->display, context);
    return false;
}

void device_leave(const struct device *device) {
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (context)
        eglDestroyContext(device->display, context);
    eglReleaseThread();
}

static void read_facts(struct device *device) {
    GLint texture = 0, target = 0;
    glGetIntegerv(GL_MAX_RECTANGLE_TEXTURE_SIZE, &texture);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &target);
    device->largest_side = MIN(texture, target);
    snprintf(device->name, sizeof device->name, "%s", (const char *)glGetString(GL_RENDERER));
}

static bool try_device(struct device *device, EGLDeviceEXT handle, struct error *error) {
    device->is_gpu = !is_software(handle);
    device->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, handle, NULL);
    if (!device->display || !eglInitialize(device->display, NULL, NULL))
        return error_set(error, ERROR_INTERNAL, "the device does not start (EGL error 0x%x)",
                         (unsigned)eglGetError());
    if (!device_enter(device, error)) {
        eglTerminate(device->display);
        return false;
    }
    read_facts(device);
    device_leave(device);
    return true;
}

static bool try_kind(struct device *device, EGLDeviceEXT *handles, int count, bool software,
                     struct error *error) {
    for (int i = 0; i < count; i++)
        if (is_software(handles[i]) == software && try_device(device, handles[i], error))
            return true;
    return false;
}

static bool choose(struct device *device, int choice, struct error *error) {
    EGLDeviceEXT handles[DEVICES_MAX];
    int count = list_devices(handles);
    if (choice >= count)
        return error_invalid(error, "device", "there is no device %d: EGL lists %d, counted from 0",
                             choice, count);
    if (choice >= 0)
        return try_device(device, handles[choice], error);

    error_set(error, ERROR_INTERNAL, "EGL lists none");
    if (choice != DEVICE_SOFTWARE && try_kind(device, handles, count, false, error))
        return true;
    if (choice == DEVICE_GPU)
        return error_prefix(error, "no GPU to draw on, and --device gpu needs one");
    return try_kind(device, handles, count, true, error) ||
           error_prefix(error, "no device to draw on; Mesa's software renderer is in the packages "
                               "libegl-mesa0 and libgl1-mesa-dri");
}

struct device *device_open(int choice, struct error *error) {
    /* Each worker has a core already, and llvmpipe's own threads would only add hand-offs. */
    setenv("LP_NUM_THREADS", "0", 0);
    struct device *device = calloc(1, sizeof *device);
    if (device ? choose(device, choice, error) : error_no_memory(error))
        return device;
    free(device);
    return NULL;
}

/* The display lasts as long as the process. Terminating it would unload Mesa's driver, which leaves
 * memory behind that a leak check can neither reach nor put a name to. */
void device_close(struct device *device) {
    if (!device)
        return;
    eglReleaseThread();
    free(device);
}

const char *device_name(const struct device *device) {
    return device->name;
}

bool device_is_gpu(const struct device *device) {
    return device->is_gpu;
}

int device_largest_side(const struct device *device) {
    return device->largest_side;
}

bool device_is_lost(void) {
    return lost;
}
