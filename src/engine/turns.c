#include "engine/turns.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

static const struct {
    double most;       /* estimated seconds for a whole job */
    double head_start; /* how far behind the common clock an idle queue's may fall */
} lanes[LANE_COUNT] = {
    [LANE_LIGHT] = {0.006, 0.04}, [LANE_SMALL] = {0.03, 0.02}, [LANE_MEDIUM] = {0.25, 0.01},
    [LANE_BULK] = {INFINITY, 0},  [LANE_LONG] = {0, 0},
};

/* How far ahead of the common clock a queue's may get. Time that no one else wanted is not held
 * against it. */
#define MOST_OWED 0.5

void turns_init(struct turns *turns) {
    *turns = (struct turns){.clock = 1, .sharing = 1};
    list_init(&turns->clients);
}

enum lane turns_lane_for(double seconds) {
    enum lane lane = 0;
    while (seconds > lanes[lane].most)
        lane++;
    return lane;
}

struct client *turns_client(struct turns *turns, uint64_t id) {
    LIST_EACH (link, &turns->clients) {
        if (CONTAINER_OF(link, struct client, link)->id == id)
            return CONTAINER_OF(link, struct client, link);
    }
    struct client *client = calloc(1, sizeof *client);
    if (!client)
        return NULL;
    client->id = id;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        list_init(&client->queues[lane].ready);
        client->queues[lane].clock = turns->clock - lanes[lane].head_start;
    }
    list_append(&turns->clients, &client->link);
    return client;
}

void turns_forget_if_idle(struct client *client) {
    for (int lane = 0; lane < LANE_COUNT; lane++)
        if (client->jobs[lane] > 0)
            return;
    list_remove(&client->link);
    free(client);
}

struct queue *turns_next(struct turns *turns, bool with_long, enum lane *lane) {
    struct queue *next = NULL;
    int sharing = 0;
    LIST_EACH (link, &turns->clients) {
        for (enum lane at = 0; at < (with_long ? LANE_COUNT : LANE_LONG); at++) {
            struct queue *queue = &CONTAINER_OF(link, struct client, link)->queues[at];
            if (list_empty(&queue->ready))
                continue;
            sharing++;
            queue->clock =
                CLAMP(queue->clock, turns->clock - lanes[at].head_start, turns->clock + MOST_OWED);
            if (!next || queue->clock < next->clock) {
                next = queue;
                *lane = at;
            }
        }
    }
    turns->sharing = MAX(sharing, 1);
    return next;
}

void turns_spend(struct turns *turns, struct queue *queue, double seconds) {
    queue->clock += seconds;
    turns->clock += seconds / turns->sharing;
}
