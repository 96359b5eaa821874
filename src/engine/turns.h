/* Whose turn it is. Each client has a queue in each lane, and the queues share the workers' time
 * equally, however many jobs each holds. One that has been idle goes ahead of the busy ones, and
 * farther the lighter its lane is. So a tile waits for no queue but its own.
 *
 * This is fair queueing on a virtual clock, after Demers, Keshav and Shenker. It owns its clients,
 * and the pool does the locking.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/list.h"

/* A job is in one of the first four, by its estimated time. It moves to the last for a long step.
 */
enum lane { LANE_LIGHT, LANE_SMALL, LANE_MEDIUM, LANE_BULK, LANE_LONG, LANE_COUNT };

struct queue {
    struct link ready; /* what a worker could advance now, in turn */
    double clock;      /* it goes on by the seconds that the queue is given */
};

struct client {
    struct link link;
    uint64_t id;
    struct queue queues[LANE_COUNT];
    size_t jobs[LANE_COUNT]; /* ready or not */
    size_t download_bytes;   /* what its large jobs hold */
};

struct turns {
    struct link clients;
    double clock;
    int sharing; /* how many queues had work at the last turn */
};

void turns_init(struct turns *turns);

enum lane turns_lane_for(double seconds);

/* Finds or adds a client. NULL for lack of memory. */
struct client *turns_client(struct turns *turns, uint64_t id);

/* Frees a client if it has no jobs. */
void turns_forget_if_idle(struct client *client);

/* The queue whose turn it is, or NULL if none has work. */
struct queue *turns_next(struct turns *turns, bool with_long, enum lane *lane);

void turns_spend(struct turns *turns, struct queue *queue, double seconds);
