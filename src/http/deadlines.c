#include "http/deadlines.h"

#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "base/util.h"

#define SLOWEST_BYTES_PER_SECOND 8192.0

void deadlines_init(struct deadlines *deadlines, double timeout) {
    deadlines->timeout = timeout;
    pthread_mutex_init(&deadlines->lock, NULL);
    list_init(&deadlines->all);
}

void deadlines_clear(struct deadlines *deadlines) {
    pthread_mutex_destroy(&deadlines->lock);
}

struct deadline *deadlines_add(struct deadlines *deadlines, int socket) {
    struct deadline *deadline = calloc(1, sizeof *deadline);
    if (!deadline)
        return NULL;
    deadline->socket = socket;
    deadline_restart(deadline, deadlines);
    pthread_mutex_lock(&deadlines->lock);
    list_append(&deadlines->all, &deadline->link);
    pthread_mutex_unlock(&deadlines->lock);
    return deadline;
}

void deadlines_remove(struct deadlines *deadlines, struct deadline *deadline) {
    pthread_mutex_lock(&deadlines->lock);
    list_remove(&deadline->link);
    pthread_mutex_unlock(&deadlines->lock);
    free(deadline);
}

void deadlines_enforce(struct deadlines *deadlines) {
    double now = clock_seconds();
    pthread_mutex_lock(&deadlines->lock);
    LIST_EACH (link, &deadlines->all) {
        struct deadline *deadline = CONTAINER_OF(link, struct deadline, link);
        if (deadline->at < now)
            shutdown(deadline->socket, SHUT_RDWR);
    }
    pthread_mutex_unlock(&deadlines->lock);
}

void deadline_restart(struct deadline *deadline, const struct deadlines *deadlines) {
    deadline->at = clock_seconds() + deadlines->timeout;
}

void deadline_pause(struct deadline *deadline) {
    double at = deadline->at;
    if (isfinite(at))
        deadline->left = at - clock_seconds();
    deadline->at = INFINITY;
}

void deadline_allow(struct deadline *deadline, size_t bytes) {
    double at = deadline->at;
    deadline->at = (isfinite(at) ? at : clock_seconds() + deadline->left) +
                   (double)bytes / SLOWEST_BYTES_PER_SECOND;
}
