#include "cli/local.h"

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
    while (signals_check(error)) {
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
    return false;
}

bool local_open(struct local *local, const struct options *options, bool draws,
                struct error *error) {
    if (draws && !(local->device = device_open(options_device(options), error)))
        return false;
    struct engine_config config = options_engine(options, local->device);
    config.cache_memory = 0;
    config.cache_folder = NULL;
    config.has_one_client = true;
    local->engine = engine_create(&config, error);
    return local->engine && sem_init(&local->wakes, 0, 0) == 0;
}

bool local_run(struct local *local, const struct plan *plan, local_consumer *consume, void *context,
               struct error *error) {
    struct listener listener = {.wake = wake, .context = &local->wakes};
    struct delivery *delivery =
        engine_start(local->engine, plan, (struct byte_span){0, plan->size}, &listener, error);
    bool done = delivery && receive(delivery, &local->wakes, consume, context, error);
    if (done)
        local->facts = delivery_heading(delivery)->facts;
    else
        engine_stop(local->engine);
    delivery_close(delivery);
    return done;
}

void local_close(struct local *local) {
    if (local->engine) {
        engine_stop(local->engine);
        engine_destroy(local->engine);
        sem_destroy(&local->wakes);
    }
    device_close(local->device);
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
