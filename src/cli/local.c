#include "cli/local.h"

#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/text.h"
#include "cli/signals.h"

static void wake(void *semaphore) {
    sem_post(semaphore);
}

/* Gives up now and then, so that the caller can look for signals. */
static void wait_briefly(sem_t *semaphore) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += 100000000;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    sem_timedwait(semaphore, &until);
}

static bool receive(struct delivery *delivery, sem_t *semaphore, local_consumer *consume,
                    void *context, struct error *error) {
    while (!signals_wait(0)) {
        struct slice bytes;
        switch (delivery_poll(delivery, &bytes)) {
        case DELIVERY_WAITING:
            wait_briefly(semaphore);
            break;
        case DELIVERY_READY: {
            bool consumed = consume(context, bytes, error);
            blob_release(bytes.blob);
            if (!consumed)
                return false;
            break;
        }
        case DELIVERY_ENDED:
            return true;
        case DELIVERY_FAILED:
            *error = *delivery_error(delivery);
            return false;
        }
    }
    return error_set(error, ERROR_BUSY, "interrupted");
}

bool local_run(const struct options *options, const struct plan *plan, local_consumer *consume,
               void *context, struct error *error) {
    bool draws = plan->draws;
    struct device *device = draws ? device_open(options_device(options), error) : NULL;
    struct engine_config config = options_engine(options, device);
    config.cache_memory = 0;
    config.cache_folder = NULL;
    config.has_one_client = true;
    struct engine *engine = device || !draws ? engine_create(&config, error) : NULL;

    sem_t semaphore;
    sem_init(&semaphore, 0, 0);
    bool done = false;
    if (engine) {
        struct listener listener = {.wake = wake, .context = &semaphore};
        struct delivery *delivery =
            engine_start(engine, plan, (struct byte_span){0, plan->size}, &listener, error);
        done = delivery && receive(delivery, &semaphore, consume, context, error);
        engine_stop(engine);
        delivery_close(delivery);
    }
    engine_destroy(engine);
    device_close(device);
    sem_destroy(&semaphore);
    return done;
}

bool local_add_operands(struct args *args, char *const *operands, int count, struct error *error) {
    for (int i = 0; i < count; i++) {
        const char *equals = strchr(operands[i], '=');
        if (!equals)
            return error_invalid(error, NULL,
                                 "%s is not a parameter; write NAME=VALUE, as in seed=7",
                                 quote(operands[i]).text);
        char *name = strndup(operands[i], (size_t)(equals - operands[i]));
        bool added = name ? args_add_text(args, name, equals + 1, error) : error_no_memory(error);
        free(name);
        if (!added)
            return false;
    }
    return true;
}
