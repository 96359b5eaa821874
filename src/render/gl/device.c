#include "render/gl/device.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "render/gl/contexts.h"
#include "render/gl/gl.h"
#include "render/gl/no_gpu.h"

struct facts {
    bool is_gpu;
    char name[128], driver[256];
};

struct device {
    struct facts facts; /* of every card in `contexts` */
    struct contexts *contexts;
    char passed_over[600];
};

/* EGL's state is the whole process's, and so is this. */
static atomic_bool lost;

static int list_devices(EGLDeviceEXT *devices) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    return query && query(CARDS_MAX, devices, &count) ? count : 0;
}

static bool is_listed_as_software(EGLDeviceEXT device) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

/* Mesa falls back to these on a card that it cannot drive, and zink and virgl may run on them. */
static bool names_software(const char *renderer) {
    static const char *const names[] = {"llvmpipe",    "softpipe", "lavapipe",
                                        "swiftshader", "software", "basic render"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (strcasestr(renderer, names[i]))
            return true;
    return false;
}

static const char *gl_text(GLenum name) {
    const char *text = (const char *)glGetString(name);
    return text ? text : "unknown";
}

static void read_facts(EGLDeviceEXT handle, struct facts *facts) {
    facts->is_gpu = !is_listed_as_software(handle) && !names_software(gl_text(GL_RENDERER));
    text_escape(facts->name, sizeof facts->name, gl_text(GL_RENDERER));
    snprintf(facts->driver, sizeof facts->driver, "%s, OpenGL %s", facts->name,
             gl_text(GL_VERSION));
}

/* Mesa refuses to report resets on virgl, VMware and softpipe. */
static bool enter_first(struct card *card, struct error *error) {
    card->reports_resets = true;
    if (card_enter(card, error))
        return true;
    card->reports_resets = false;
    return card_enter(card, error);
}

static bool examine(struct card *card, EGLDeviceEXT handle, struct facts *facts,
                    struct error *error) {
    if (!card->display || !eglInitialize(card->display, NULL, NULL))
        return error_set(error, ERROR_INTERNAL, "its driver does not start (EGL error 0x%x)",
                         (unsigned)eglGetError());
    if (!enter_first(card, error))
        return false;
    read_facts(handle, facts);
    card_leave(card);
    return true;
}

/* One ETag stands for the picture from any of the cards, so they must draw alike. */
static bool suits(const struct device *device, const struct facts *facts, bool must_be_gpu,
                  struct error *error) {
    if (must_be_gpu && !facts->is_gpu)
        return error_set(error, ERROR_INTERNAL, "its driver draws in software, with %s",
                         facts->name);
    if (device->contexts->card_count > 0 && strcmp(facts->driver, device->facts.driver) != 0)
        return error_set(error, ERROR_INTERNAL, "it is unlike the first, being %s", facts->driver);
    return true;
}

static bool add_card(struct device *device, EGLDeviceEXT handle, bool must_be_gpu,
                     struct error *error) {
    struct card card = {eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, handle, NULL)};
    struct facts facts;
    if (!examine(&card, handle, &facts, error) || !suits(device, &facts, must_be_gpu, error)) {
        if (card.display)
            eglTerminate(card.display);
        return false;
    }
    device->facts = facts;
    device->contexts->cards[device->contexts->card_count++] = card;
    return true;
}

static bool add_gpus(struct device *device, EGLDeviceEXT *handles, int count) {
    char refusals[sizeof device->passed_over] = "";
    struct error error;
    for (int i = 0; i < count; i++)
        if (!is_listed_as_software(handles[i]) && !add_card(device, handles[i], true, &error))
            text_append(refusals, sizeof refusals, "%sdevice %d: %s", refusals[0] ? "; " : "", i,
                        error.detail);
    if (device->facts.is_gpu)
        memcpy(device->passed_over, refusals, sizeof refusals);
    else
        no_gpu_explain(refusals, device->passed_over, sizeof device->passed_over);
    return device->facts.is_gpu;
}

/* llvmpipe rasterises for one of a display's contexts at a time. Mesa gives a second display, and
 * no more, to one who passes an empty list of attributes instead of none. */
static void add_second_display(struct contexts *contexts, EGLDeviceEXT handle) {
    struct card card = contexts->cards[0];
    card.display =
        eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, handle, (const EGLAttrib[]){EGL_NONE});
    if (card.display && eglInitialize(card.display, NULL, NULL))
        contexts->cards[contexts->card_count++] = card;
}

static bool add_software(struct device *device, EGLDeviceEXT *handles, int count,
                         struct error *error) {
    error_set(error, ERROR_INTERNAL, "EGL lists none");
    for (int i = 0; i < count; i++) {
        if (is_listed_as_software(handles[i]) && add_card(device, handles[i], false, error)) {
            add_second_display(device->contexts, handles[i]);
            return true;
        }
    }
    if (device->passed_over[0])
        text_append(error->detail, sizeof error->detail, "; and no GPU: %s", device->passed_over);
    return error_prefix(error, "no device to draw on; Mesa's software renderer is in the packages "
                               "libegl-mesa0 and libgl1-mesa-dri");
}

static bool choose(struct device *device, int choice, struct error *error) {
    EGLDeviceEXT handles[CARDS_MAX];
    int count = list_devices(handles);
    if (choice >= count)
        return error_invalid(error, "device", "there is no device %d: EGL lists %d, counted from 0",
                             choice, count);
    if (choice >= 0)
        return add_card(device, handles[choice], false, error) ||
               error_prefix(error, "device %d", choice);
    if (choice != DEVICE_SOFTWARE && add_gpus(device, handles, count))
        return true;
    if (choice == DEVICE_GPU)
        return error_set(error, ERROR_INTERNAL, "no GPU to draw on, and --device gpu needs one: %s",
                         device->passed_over);
    return add_software(device, handles, count, error);
}

struct device *device_open(int choice, struct error *error) {
    /* Each worker has a core already, and llvmpipe's own threads would only add hand-offs. */
    setenv("LP_NUM_THREADS", "0", 0);
    struct device *device = calloc(1, sizeof *device);
    if (device)
        device->contexts = calloc(1, sizeof *device->contexts);
    struct error setback = {0}; /* may be set on the way to a success */
    if (device && device->contexts ? choose(device, choice, &setback) : error_no_memory(&setback))
        return device;
    *error = setback;
    device_close(device);
    return NULL;
}

/* The displays last as long as the process. Terminating one would unload Mesa's driver, which
 * leaves memory behind that a leak check can neither reach nor put a name to. */
void device_close(struct device *device) {
    if (!device)
        return;
    if (device->contexts)
        contexts_clear(device->contexts);
    eglReleaseThread();
    free(device->contexts);
    free(device);
}

int device_reserve(const struct device *device, int threads) {
    int reserved = contexts_reserve(device->contexts, threads);
    return MAX(reserved, 1);
}

bool device_enter(const struct device *device, struct error *error) {
    bool entered = contexts_enter(device->contexts, error);
    lost = !entered;
    return entered;
}

void device_leave(const struct device *device) {
    contexts_leave(device->contexts);
}

const char *device_name(const struct device *device) {
    return device->facts.name;
}

const char *device_driver(const struct device *device) {
    return device->facts.driver;
}

bool device_is_gpu(const struct device *device) {
    return device->facts.is_gpu;
}

int device_cards(const struct device *device) {
    return device->facts.is_gpu ? device->contexts->card_count : 1;
}

const char *device_passed_over(const struct device *device) {
    return device->passed_over[0] ? device->passed_over : NULL;
}

bool device_is_lost(void) {
    return lost;
}
