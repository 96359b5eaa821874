#include "render/gl/no_gpu.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"

#define DEVICE_FILES "/dev/{dri/renderD*,nvidia[0-9]*,nvidiactl}"
#define PCI_DEVICES "/sys/bus/pci/devices/*"

enum { PCI_DISPLAY_CLASS = 3, PCI_AMD = 0x1002, PCI_NVIDIA = 0x10de, PCI_INTEL = 0x8086 };

struct path {
    char text[PATH_MAX];
};

/* The first path that fits the pattern and passes the test, which may be NULL. */
static bool find(const char *pattern, bool (*test)(const char *path), struct quoted *found) {
    glob_t paths = {0};
    bool any = false;
    if (glob(pattern, GLOB_BRACE, NULL, &paths) != 0)
        return false;
    for (size_t i = 0; i < paths.gl_pathc && !any; i++)
        if ((any = !test || test(paths.gl_pathv[i])))
            text_escape(found->text, sizeof found->text, paths.gl_pathv[i]);
    globfree(&paths);
    return any;
}

static struct path path_in(const char *folder, const char *name) {
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

/* 0 if it cannot be read. */
static long read_number(const char *folder, const char *name) {
    char line[32];
    FILE *file = fopen(path_in(folder, name).text, "re");
    long number = file && fgets(line, sizeof line, file) ? strtol(line, NULL, 16) : 0;
    if (file)
        fclose(file);
    return number;
}

static bool is_forbidden(const char *device_file) {
    return access(device_file, R_OK | W_OK) != 0;
}

/* Other makers' display adapters are the consoles of servers and virtual machines. */
static bool is_card(const char *pci_device) {
    long maker = read_number(pci_device, "vendor");
    return read_number(pci_device, "class") >> 16 == PCI_DISPLAY_CLASS &&
           (maker == PCI_AMD || maker == PCI_NVIDIA || maker == PCI_INTEL);
}

static bool is_driven_card(const char *pci_device) {
    return is_card(pci_device) && access(path_in(pci_device, "driver").text, F_OK) == 0;
}

void no_gpu_explain(const char *refusals, char *out, size_t size) {
    struct quoted path;
    if (find(DEVICE_FILES, is_forbidden, &path))
        snprintf(out, size, "no permission to open %s; add the user to that file's group%s%s",
                 path.text, *refusals ? "; " : "", refusals);
    else if (*refusals)
        snprintf(out, size, "%s", refusals);
    else if (find(DEVICE_FILES, NULL, &path))
        snprintf(out, size,
                 "no EGL driver for %s; install libegl-mesa0 or NVIDIA's libEGL_nvidia, which a "
                 "container gets with NVIDIA_DRIVER_CAPABILITIES=graphics",
                 path.text);
    else if (find(PCI_DEVICES, is_driven_card, &path))
        snprintf(out, size,
                 "no device file in /dev for the card %s; give the container or the service access "
                 "to it, or run nvidia-modprobe",
                 path.text);
    else if (find(PCI_DEVICES, is_card, &path))
        snprintf(out, size, "no kernel driver for the card %s", path.text);
    else
        snprintf(out, size, "no graphics card was found");
}
