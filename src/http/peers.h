/* The open connections, and the cutting off of those that keep the server waiting.
 *
 * libmicrohttpd times out only a silent connection, so one that drips a byte now and then would
 * stay for ever. Here each has a deadline. A request must arrive within the timeout, and its reply
 * must be read within the timeout plus the time that its bytes take at a slow rate. The clock stops
 * while the client waits for us. When connections or memory run short, those that have kept us
 * waiting longest go sooner.
 *
 * The lock guards the list. A peer's state is set by its connection's thread, and read by any.
 */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/list.h"

struct peers {
    double timeout;
    size_t most;
    pthread_mutex_t lock;
    struct link all; /* apart from those that have been cut off */
    size_t count;
};

struct peer {
    struct link link;
    int socket;
    _Atomic double deadline; /* infinite while it waits for us */
    double left;             /* the seconds that were left when that wait began */
    _Atomic double since;    /* when we began to wait for it */
    atomic_bool is_idle;     /* no request's headers have arrived */
    atomic_size_t holding;   /* the bytes of a body or a whole result that it keeps in memory */
};

void peers_init(struct peers *peers, double timeout, size_t most);
void peers_clear(struct peers *peers);

/* NULL for lack of memory. Remove it before the socket is closed. */
struct peer *peers_add(struct peers *peers, int socket);
void peers_remove(struct peers *peers, struct peer *peer);

/* Cuts off those that are late or too many, and enough others to free `wanted` bytes. */
void peers_mind(struct peers *peers, size_t wanted);

/* Starts the timeout afresh. */
void peer_restart(struct peer *peer, const struct peers *peers);
void peer_pause(struct peer *peer);

/* Ends any pause, and allows the time to read so many more bytes. */
void peer_allow(struct peer *peer, size_t bytes);
