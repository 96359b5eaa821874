/* The switches by which a test injects faults into a running daemon.
 *
 * Each library in this folder goes in front of the real ones by LD_PRELOAD. It and the test both
 * map the file that FAULT_SWITCHES names, which tests/faults.py lays out as this struct does.
 * Any thread of either process may touch any switch.
 */
#pragma once

#include <assert.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

struct switches {
    atomic_long first_failure, last_failure; /* the allocations that fail, from 1; 0 for none */
    atomic_long allocations;                 /* counted while `first_failure` is set */
    atomic_long write_errno;                 /* what every write to a database fails with, or 0 */
    atomic_long gate_closed;                 /* makes a worker wait as it reads back a picture */
    atomic_long at_gate;                     /* how many are waiting */
    atomic_long resets;                      /* a context made before this last grew is lost */
    atomic_long refuse_contexts;
};

static inline struct switches *switches_map(void) {
    const char *path = getenv("FAULT_SWITCHES");
    assert(path);
    int file = open(path, O_RDWR | O_CLOEXEC);
    void *shared = mmap(NULL, sizeof(struct switches), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    assert(shared != MAP_FAILED);
    close(file);
    return shared;
}

/* The function that this library stands in front of. */
#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))
