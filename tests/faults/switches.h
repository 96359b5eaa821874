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

enum { FAKE_CARDS = 4 };

enum card_kind {
    CARD_ABSENT,
    CARD_GOOD,
    CARD_OTHER_MODEL,
    CARD_OTHER_VERSION,
    CARD_SOFTWARE,    /* names the renderer that really draws */
    CARD_DEAD,        /* does not initialise */
    CARD_NO_RESETS,   /* refuses a context that would report resets */
    CARD_ONE_CONTEXT, /* has room for no more */
    CARD_RESETTING,   /* loses every context */
};

struct fake_card {
    atomic_long kind;
    atomic_long contexts; /* how many it has now */
};

struct switches {
    atomic_long first_failure, last_failure; /* the allocations that fail, from 1; 0 for none */
    atomic_long allocations;                 /* counted while `first_failure` is set */
    atomic_long write_errno;                 /* what every write to a database fails with, or 0 */
    atomic_long gate_closed;                 /* makes a worker wait as it reads back a picture */
    atomic_long at_gate;                     /* how many are waiting */
    atomic_long resets;                      /* a context made before this last grew is lost */
    atomic_long refuse_contexts;
    struct fake_card cards[FAKE_CARDS];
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

static inline void switches_pass_gate(struct switches *switches) {
    switches->at_gate++;
    while (switches->gate_closed)
        usleep(1000);
    switches->at_gate--;
}

/* The function that this library stands in front of. */
#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))
