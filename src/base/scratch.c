#include "base/scratch.h"

#include <assert.h>
#include <sys/mman.h>

#include "base/util.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

#define RESERVED (512 * MIB)
#define KEPT_BUSY (32 * MIB)
#define KEPT_IDLE (4 * MIB)

/* A cache line. One is left after each array, where the address sanitizer catches overruns. */
enum { LINE = 64 };

bool scratch_init(struct scratch *scratch) {
    void *base = mmap(NULL, RESERVED, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    *scratch = (struct scratch){.base = base == MAP_FAILED ? NULL : base};
    /* Large jobs take their pages afresh each time, and huge pages fault far less often. */
    if (scratch->base)
        madvise(scratch->base, RESERVED, MADV_HUGEPAGE);
    return scratch->base != NULL;
}

void scratch_clear(struct scratch *scratch) {
    if (!scratch->base)
        return;
    ASAN_UNPOISON_MEMORY_REGION(scratch->base, RESERVED);
    munmap(scratch->base, RESERVED);
    scratch->base = NULL;
}

void *scratch_take(struct scratch *scratch, size_t size) {
    size_t padded = (size + LINE - 1) / LINE * LINE + LINE;
    assert(size < RESERVED && padded <= RESERVED - scratch->used);
    unsigned char *memory = scratch->base + scratch->used;
    scratch->used += padded;
    scratch->touched = MAX(scratch->touched, scratch->used);
    ASAN_POISON_MEMORY_REGION(memory, padded);
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void scratch_rewind(struct scratch *scratch, size_t mark) {
    ASAN_POISON_MEMORY_REGION(scratch->base + mark, scratch->used - mark);
    scratch->used = mark;
}

static void keep_only(struct scratch *scratch, size_t bytes) {
    scratch_rewind(scratch, 0);
    if (scratch->touched > bytes) {
        madvise(scratch->base + bytes, scratch->touched - bytes, MADV_DONTNEED);
        scratch->touched = bytes;
    }
}

void scratch_reset(struct scratch *scratch) {
    keep_only(scratch, KEPT_BUSY);
}

void scratch_rest(struct scratch *scratch) {
    keep_only(scratch, KEPT_IDLE);
}
