/* Cuts off clients that send or read too slowly.
 *
 * libmicrohttpd times out only a silent connection, so one that drips a byte now and then would
 * stay for ever. Here each has a deadline. A request must arrive within the timeout, and its reply
 * must be read within the timeout plus the time that its bytes take at a slow rate. The clock stops
 * while the client waits for us.
 *
 * The lock guards the list. A deadline is set by its connection's thread, and read by the minder.
 */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

#include "base/list.h"

struct deadlines {
    double timeout;
    pthread_mutex_t lock;
    struct link all;
};

struct deadline {
    struct link link;
    int socket;
    _Atomic double at; /* infinite while paused */
    double left;       /* when it was paused */
};

void deadlines_init(struct deadlines *deadlines, double timeout);
void deadlines_clear(struct deadlines *deadlines);

/* NULL for lack of memory. Remove it before the socket is closed. */
struct deadline *deadlines_add(struct deadlines *deadlines, int socket);
void deadlines_remove(struct deadlines *deadlines, struct deadline *deadline);

/* Shuts down the socket of every connection that is late. */
void deadlines_enforce(struct deadlines *deadlines);

void deadline_restart(struct deadline *deadline, const struct deadlines *deadlines);
void deadline_pause(struct deadline *deadline);

/* Ends any pause, and allows the time to read so many more bytes. */
void deadline_allow(struct deadline *deadline, size_t bytes);
