/* Fails chosen allocations of the daemon and of the libraries that it hands its data to.
 *
 * The GL driver is spared, since LLVM ends the process when it has no memory.
 */
#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include "switches.h"

static const char *const victims[] = {"terraind", "libjansson", "libmicrohttpd", "libpng",
                                      "libsqlite"};
static struct switches *switches;

__attribute__((constructor)) static void attach(void) {
    switches = switches_map();
}

static bool is_victim(void *caller) {
    Dl_info object;
    if (!dladdr(caller, &object))
        return false;
    for (size_t i = 0; i < sizeof victims / sizeof *victims; i++)
        if (strstr(basename(object.dli_fname), victims[i]))
            return true;
    return false;
}

static bool fails(void *caller) {
    long first = switches ? switches->first_failure : 0;
    if (first == 0 || !is_victim(caller))
        return false;
    long number = ++switches->allocations;
    if (number < first || number > switches->last_failure)
        return false;
    errno = ENOMEM;
    return true;
}

#define UNLESS_IT_FAILS(call) (fails(__builtin_return_address(0)) ? NULL : (call))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */

void *malloc(size_t size) {
    return UNLESS_IT_FAILS(REAL(malloc)(size));
}

void *calloc(size_t count, size_t size) {
    return UNLESS_IT_FAILS(REAL(calloc)(count, size));
}

void *realloc(void *memory, size_t size) {
    return UNLESS_IT_FAILS(REAL(realloc)(memory, size));
}

char *strdup(const char *text) {
    return UNLESS_IT_FAILS(REAL(strdup)(text));
}

char *strndup(const char *text, size_t size) {
    return UNLESS_IT_FAILS(REAL(strndup)(text, size));
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
