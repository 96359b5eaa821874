#include "http/peers.h"

#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "base/util.h"

#define SLOWEST_BYTES_PER_SECOND 8192.0

/* The seconds that a connection has before it may be cut off to make room. */
#define IDLE_GRACE 0.1
#define BUSY_GRACE 1.0

void peers_init(struct peers *peers, double timeout, size_t most) {
    *peers = (struct peers){timeout, most};
    pthread_mutex_init(&peers->lock, NULL);
    list_init(&peers->all);
}

void peers_clear(struct peers *peers) {
    pthread_mutex_destroy(&peers->lock);
}

static void unlist(struct peers *peers, struct peer *peer) {
    peers->count -= !list_empty(&peer->link);
    list_remove(&peer->link);
}

static void cut_off(struct peers *peers, struct peer *peer) {
    shutdown(peer->socket, SHUT_RDWR);
    unlist(peers, peer);
}

/* The one that has kept us waiting longest, or NULL. Any idle one comes before a busy one. */
static struct peer *slowest(const struct peers *peers, bool holding_memory) {
    double now = clock_seconds(), worst = 0;
    struct peer *found = NULL;
    LIST_EACH (link, &peers->all) {
        struct peer *peer = CONTAINER_OF(link, struct peer, link);
        bool is_idle = peer->is_idle;
        double overdue = now - peer->since - (is_idle ? IDLE_GRACE : BUSY_GRACE);
        overdue += is_idle && overdue > 0 ? 1e6 : 0;
        if (overdue > worst && isfinite(peer->deadline) && (!holding_memory || peer->holding > 0)) {
            worst = overdue;
            found = peer;
        }
    }
    return found;
}

static void thin_out(struct peers *peers) {
    for (struct peer *peer; peers->count > peers->most && (peer = slowest(peers, false));)
        cut_off(peers, peer);
}

struct peer *peers_add(struct peers *peers, int socket) {
    struct peer *peer = calloc(1, sizeof *peer);
    if (!peer)
        return NULL;
    peer->socket = socket;
    peer->is_idle = true;
    peer_restart(peer, peers);
    pthread_mutex_lock(&peers->lock);
    list_append(&peers->all, &peer->link);
    peers->count++;
    thin_out(peers);
    pthread_mutex_unlock(&peers->lock);
    return peer;
}

void peers_remove(struct peers *peers, struct peer *peer) {
    pthread_mutex_lock(&peers->lock);
    unlist(peers, peer);
    pthread_mutex_unlock(&peers->lock);
    free(peer);
}

void peers_mind(struct peers *peers, size_t wanted) {
    double now = clock_seconds();
    pthread_mutex_lock(&peers->lock);
    for (struct link *link = peers->all.next, *next; link != &peers->all; link = next) {
        next = link->next;
        if (CONTAINER_OF(link, struct peer, link)->deadline < now)
            cut_off(peers, CONTAINER_OF(link, struct peer, link));
    }
    thin_out(peers);
    for (struct peer *peer; wanted > 0 && (peer = slowest(peers, true));) {
        size_t holding = peer->holding;
        wanted -= MIN(wanted, holding);
        cut_off(peers, peer);
    }
    pthread_mutex_unlock(&peers->lock);
}

void peer_restart(struct peer *peer, const struct peers *peers) {
    double now = clock_seconds();
    peer->since = now;
    peer->deadline = now + peers->timeout;
}

void peer_pause(struct peer *peer) {
    double deadline = peer->deadline;
    if (isfinite(deadline))
        peer->left = deadline - clock_seconds();
    peer->deadline = INFINITY;
}

void peer_allow(struct peer *peer, size_t bytes) {
    double deadline = peer->deadline, now = clock_seconds();
    peer->since = now;
    peer->deadline = (isfinite(deadline) ? deadline : now + peer->left) +
                     (double)bytes / SLOWEST_BYTES_PER_SECOND;
}
