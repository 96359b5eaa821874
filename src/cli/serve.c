/* `terraind`: serves until it is told to stop, then finishes the replies in flight. */
#include <sys/resource.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/simd.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "routes/warm_up.h"

/* For the 503s of the requests whose work was dropped to go out. */
#define SECONDS_TO_REFUSE 0.5

enum { WARM_UP_TRIES = 4 };

/* For the disk cache, the GL driver and each thread's own. */
enum { OTHER_FILES = 256 };

/* Returns how many of the connections there are file descriptors for. */
static int allow_connections(int wanted) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return wanted;
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    rlim_t spare = MIN(files.rlim_cur / 2, SPARE_CONNECTIONS + OTHER_FILES);
    int allowed = (int)MIN((rlim_t)wanted, files.rlim_cur - spare);
    if (allowed < wanted)
        log_line("the limit on open files allows only %d connections", allowed);
    return allowed;
}

/* A second signal ends the wait. */
static void await_replies(struct server *server, double seconds) {
    double deadline = clock_seconds() + seconds;
    while (server_requests_in_flight(server) > 0 && clock_seconds() < deadline &&
           !signals_wait(0.01))
        server_mind(server);
}

static void drain(struct server *server, struct engine *engine, double seconds) {
    server_drain(server);
    log_line("stopping, with %zu requests in flight", server_requests_in_flight(server));
    await_replies(server, seconds);
    size_t left = server_requests_in_flight(server);
    if (left > 0)
        log_line("giving up on %zu requests", left);
    engine_stop(engine);
    await_replies(server, SECONDS_TO_REFUSE);
}

/* After a failure the worker has a new context, on the next card. */
static bool warm_up_on_any_card(struct worker *worker, struct error *error) {
    for (int tries = 1; !warm_up(worker, error); tries++) {
        if (tries == WARM_UP_TRIES)
            return false;
        log_line("a worker starts again: %s", error->detail);
    }
    return true;
}

static void announce(const struct device *device, int workers) {
    char where[32] = "in software";
    int cards = device_cards(device);
    if (device_is_gpu(device))
        snprintf(where, sizeof where, "on %d GPU%s", cards, cards == 1 ? "" : "s");
    log_line("terraind " TERRAIND_VERSION ": %d workers, %s, drawing %s: %s", workers,
             simd_name(simd_level()), where, device_driver(device));
    if (device_passed_over(device))
        log_line("%s: %s", device_is_gpu(device) ? "not used" : "no GPU is used",
                 device_passed_over(device));
}

static bool serve_on(const struct options *options, const struct device *device,
                     struct error *error) {
    struct policy policy = options_policy(options, device);
    struct engine_config engine_config = options_engine(options, device);
    struct server_config server_config = options_server(options);
    engine_config.warm_up = warm_up_on_any_card;
    server_config.policy = &policy;
    server_config.device = device;
    server_config.max_connections = allow_connections(server_config.max_connections);

    struct server *server = server_start(&server_config, error);
    struct engine *engine = server ? engine_create(&engine_config, error) : NULL;
    if (engine) {
        announce(device, engine_config.workers);
        server_open(server, engine);
        log_line("listening on %s", server_address(server));
        while (!signals_wait(0.1))
            server_mind(server);
        drain(server, engine, options_drain_timeout(options));
    }
    server_stop(server);
    engine_destroy(engine);
    return engine != NULL;
}

static bool serve(struct invocation *invocation, struct error *error) {
    if (invocation->operand_count > 0)
        return error_invalid(error, NULL,
                             "unknown command %s; put get or export first, or give none to serve",
                             quote(invocation->operands[0]).text);
    signals_hold();
    struct device *device = device_open(options_device(&invocation->options), error);
    bool served = device && serve_on(&invocation->options, device, error);
    device_close(device);
    return served;
}

const struct command serve_command = {
    .name = "serve",
    .usage = "[options]",
    .summary = "Serves tiles, pictures and heightmaps over HTTP.",
    .run = serve,
};
