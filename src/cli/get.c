/* `terraind get`: the bytes that HTTP would give for one path, with no server. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/local.h"
#include "cli/named_files.h"
#include "cli/signals.h"
#include "cli/staging.h"
#include "routes/routes.h"

enum { OUTPUT, DATA };

static const struct param flags[] = {
    [OUTPUT] = {"output", PARAM_TEXT, "-", .max = 4000,
                .description = "The file to write, or - for standard output."},
    [DATA] = {"data", PARAM_TEXT, NULL, .max = 1 << 20,
              .description = "Parameters as JSON, or @FILE to read them from a file."},
};

static bool add_data(struct args *args, const char *data, size_t limit, struct error *error) {
    struct blob *file = data[0] == '@' ? file_read(data + 1, limit, error) : NULL;
    if (data[0] == '@' && !file)
        return false;
    json_t *object = file ? json_read_object((const char *)file->bytes, file->size, error)
                          : json_read_object(data, strlen(data), error);
    bool added = object ? args_add_object(args, object, error) : error_prefix(error, "--data");
    json_decref(object);
    blob_release(file);
    return added;
}

static const struct plan *prepare(const struct invocation *invocation, struct error *error) {
    struct policy policy = options_policy(&invocation->options, NULL);
    policy.max_work = options_work_limit(&invocation->options, false);
    struct server_config server = options_server(&invocation->options);
    const char *data = invocation->own.values[DATA].text;
    char address[320];
    snprintf(address, sizeof address, "http://%s", server.listen);

    struct args args = {0};
    struct call call;
    const struct plan *plan = NULL;
    json_guard_begin();
    if (routes_call(&call, &policy, invocation->operands[0], &args, error) &&
        path_check_file_name(&call.path, invocation->own.values[OUTPUT].text, error) &&
        local_add_operands(&args, invocation->operands + 1, invocation->operand_count - 1, error) &&
        (!data || add_data(&args, data, server.max_body, error)) &&
        named_files_in_args(&args, error)) {
        call.base_url = server.public_url ? server.public_url : address;
        plan = call.path.route.plan(&call, error);
    }
    args_clear(&args);
    if (json_guard_end())
        return plan;
    plan_release(plan);
    error_no_memory(error);
    return NULL;
}

static bool write_bytes(void *descriptor, struct slice bytes, struct error *error) {
    return write_all(*(int *)descriptor, slice_bytes(bytes), bytes.size) ||
           error_system(error, "cannot write the result");
}

/* In the words of the parameters. Without the range, a file of integers cannot be scaled. */
static void show_facts(const struct facts *facts) {
    const struct window *window = &facts->window;
    char ranges[BANDS_MAX * (2 * sizeof(struct numeral) + 8)] = "";
    for (int band = 0; band < facts->bands; band++)
        text_append(ranges, sizeof ranges, " range=%s,%s", numeral(facts->ranges[band].min).text,
                    numeral(facts->ranges[band].max).text);
    log_line("x=%s y=%s width=%d height=%d spacing=%s%s", numeral(window_x(window, 0)).text,
             numeral(window_y(window, 0)).text, window->width, window->height,
             numeral(window->spacing).text, ranges);
}

static bool write_result(const struct options *options, const struct plan *plan, int descriptor,
                         struct error *error) {
    struct local local = {0};
    bool done = local_open(&local, options, plan->draws, error) &&
                local_run(&local, plan, write_bytes, &descriptor, error);
    if (done && local.facts.bands > 0)
        show_facts(&local.facts);
    if (done && *plan->warning)
        log_line("%s", plan->warning);
    local_close(&local);
    return done;
}

/* For standard output, a device or a pipe. With nothing to clean up, a signal may as well end the
 * process, even in a blocked write. */
static bool write_in_place(const struct options *options, const struct plan *plan, const char *name,
                           struct error *error) {
    bool is_standard = strcmp(name, "-") == 0;
    if (is_standard && isatty(STDOUT_FILENO) && !strstr(plan->media_type, "json"))
        return error_invalid(error, NULL, "the result is not text; give -o FILE");
    int descriptor = is_standard ? dup(STDOUT_FILENO) : open(name, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_system(error, "cannot write %s", quote(name).text);
    bool done = write_result(options, plan, descriptor, error);
    if (close(descriptor) != 0 && done)
        return error_system(error, "cannot write the result");
    return done;
}

static bool write_staged(const struct options *options, const struct plan *plan, const char *name,
                         struct error *error) {
    struct staging staging;
    signals_hold();
    if (!staging_begin(&staging, name, error))
        return false;
    bool done =
        write_result(options, plan, staging.descriptor, error) && staging_commit(&staging, error);
    staging_end(&staging);
    return done;
}

static bool is_plain_file(const char *name) {
    struct stat facts;
    if (stat(name, &facts) == 0)
        return S_ISREG(facts.st_mode);
    return *name && name[strlen(name) - 1] != '/';
}

static bool get(struct invocation *invocation, struct error *error) {
    if (invocation->operand_count < 1)
        return error_invalid(error, NULL, "get needs a path, such as '/v1/heightmap.r16?seed=7'");
    const struct plan *plan = prepare(invocation, error);
    if (!plan)
        return false;
    const char *name = invocation->own.values[OUTPUT].text;
    bool done = strcmp(name, "-") != 0 && is_plain_file(name)
                    ? write_staged(&invocation->options, plan, name, error)
                    : write_in_place(&invocation->options, plan, name, error);
    plan_release(plan);
    return done;
}

const struct command get_command = {
    .name = "get",
    .usage = "get PATH [NAME=VALUE...] [-o FILE]",
    .summary = "Writes what the server would answer for a path, with no server.",
    .flags = PARAM_TABLE(flags),
    .run = get,
};
