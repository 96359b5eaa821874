/* `terraind get`: the bytes that HTTP would give for one path, with no server. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/local.h"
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
    struct server_config server = options_server(&invocation->options);
    const char *data = invocation->own.values[DATA].text;
    char address[320];
    snprintf(address, sizeof address, "http://%s", server.listen);

    struct args args = {0};
    struct call call;
    const struct plan *plan = NULL;
    if (routes_call(&call, &policy, invocation->operands[0], &args, error) &&
        path_check_file_name(&call.path, invocation->own.values[OUTPUT].text, error) &&
        local_add_operands(&args, invocation->operands + 1, invocation->operand_count - 1, error) &&
        (!data || add_data(&args, data, server.max_body, error))) {
        call.base_url = server.public_url ? server.public_url : address;
        plan = call.path.route.plan(&call, error);
    }
    args_clear(&args);
    return plan;
}

static bool write_bytes(void *descriptor, struct slice bytes, struct error *error) {
    return write_all(*(int *)descriptor, slice_bytes(bytes), bytes.size) ||
           error_system(error, "cannot write the result");
}

/* A device or a pipe is written in place. Returns -1 on failure. */
static int open_output(const char *name, const struct plan *plan, struct staging *staging,
                       struct error *error) {
    struct stat facts;
    if (strcmp(name, "-") == 0) {
        if (!isatty(STDOUT_FILENO) || strcmp(plan->media_type, "application/json") == 0)
            return dup(STDOUT_FILENO);
        error_invalid(error, NULL, "the result is not text; give -o FILE");
        return -1;
    }
    bool in_place = stat(name, &facts) == 0 && !S_ISREG(facts.st_mode);
    if (!in_place && !staging_begin(staging, name, false, error))
        return -1;
    int descriptor = open(in_place ? name : staging->temporary, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        error_system(error, "cannot write %s", quote(name).text);
    return descriptor;
}

static bool get(struct invocation *invocation, struct error *error) {
    if (invocation->operand_count < 1)
        return error_invalid(error, NULL, "get needs a path, such as '/v1/heightmap.r16?seed=7'");
    const struct plan *plan = prepare(invocation, error);
    struct staging staging = {0};
    int output =
        plan ? open_output(invocation->own.values[OUTPUT].text, plan, &staging, error) : -1;
    /* With nothing to clean up, a signal may as well end the process, even in a blocked write. */
    if (staging.temporary[0])
        signals_hold();
    bool done = output >= 0 && local_run(&invocation->options, plan, write_bytes, &output, error);
    if (output >= 0 && close(output) != 0 && done)
        done = error_system(error, "cannot write the result");
    done = done && (!staging.temporary[0] || staging_commit(&staging, true, error));
    staging_discard(&staging);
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
