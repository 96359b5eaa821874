#include "cli/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "base/simd.h"
#include "base/text.h"
#include "base/url.h"
#include "cli/cpus.h"
#include "http/listen.h"

enum { SERVING, COMPUTING, LIMITS };
enum { FROM_FLAG, FROM_ENVIRONMENT, FROM_FILE };
#define LARGEST_SIZE 0x1p44

enum {
    LISTEN,
    PUBLIC_URL,
    ACCESS_LOG,
    TIMEOUT,
    DRAIN_TIMEOUT,
    CACHE_MEMORY,
    CACHE_DIR,
    CACHE_DISK
};
static const struct param serving[] = {
    [LISTEN] = {"listen", PARAM_TEXT, "127.0.0.1:8080", .max = 280,
                .description = "HOST:PORT to serve on. Port 0 takes a free one."},
    [PUBLIC_URL] = {"public-url", PARAM_TEXT, NULL, .max = 500,
                    .description = "The base of the URLs that it writes, behind a proxy."},
    [ACCESS_LOG] = {"access-log", PARAM_BOOLEAN, "false",
                    .description = "Logs each request as a line of JSON."},
    [TIMEOUT] = {"timeout", PARAM_NUMBER, "60", 1, 86400,
                 .description = "Seconds that a client may idle, or take to send a request."},
    [DRAIN_TIMEOUT] = {"drain-timeout", PARAM_NUMBER, "10", 0, 3600,
                       .description = "Seconds that replies in flight get after SIGTERM."},
    [CACHE_MEMORY] = {"cache-memory", PARAM_SIZE, "256M", 0, LARGEST_SIZE,
                      .description = "Finished results kept in memory. 0 turns it off."},
    [CACHE_DIR] = {"cache-dir", PARAM_TEXT, NULL, .max = 4000,
                   .description = "A folder for a cache that outlives the process."},
    [CACHE_DISK] = {"cache-disk", PARAM_SIZE, "1G", 1 << 20, LARGEST_SIZE,
                    .description = "The most that the disk cache takes."},
};

enum { WORKERS, DEVICE, SIMD_LEVEL, MEMO_MEMORY };
static const struct param computing[] = {
    [WORKERS] = {"workers", PARAM_INTEGER, NULL, 1, 256,
                 .description = "Threads that compute. Defaults to the CPUs that it may use."},
    [DEVICE] = {"device", PARAM_INTEGER, "auto", 0, 31, WORDS("auto", "gpu", "software"),
                .description = "What draws pictures. auto takes the GPUs, or says why not."},
    [SIMD_LEVEL] = {"simd", PARAM_CHOICE, "auto",
                    .words = WORDS("baseline", "avx2", "avx512", "auto"),
                    .description = "The widest vector code to use."},
    [MEMO_MEMORY] = {"memo-memory", PARAM_SIZE, "256M", 0, LARGEST_SIZE,
                     .description = "What algorithms may keep precomputed, apart from the cache."},
};

enum { WORK, HEIGHTMAP, IMAGE, POINTS, BATCH, BODY, QUEUE, WORK_MEMORY, CONNECTIONS };
static const struct param limits[] = {
    [WORK] = {"max-work", PARAM_NUMBER, "1200", 0.001, 1e9,
              .description = "The most estimated CPU seconds for one request."},
    [HEIGHTMAP] = {"max-heightmap", PARAM_INTEGER, "16385", 1, 16385,
                   .description = "The most samples along a heightmap's side."},
    [IMAGE] = {"max-image", PARAM_INTEGER, "16385", 1, 16385,
               .description = "The most pixels along an image's side."},
    [POINTS] = {"max-points", PARAM_INTEGER, "4096", 1, POINTS_MAX,
                .description = "The most points in one request."},
    [BATCH] = {"max-batch", PARAM_INTEGER, "4096", 1, 1 << 16,
               .description = "The most files in one batch."},
    [BODY] = {"max-body", PARAM_SIZE, "1M", 1024, 1 << 28,
              .description = "The largest request body."},
    [QUEUE] = {"max-queue", PARAM_INTEGER, "512", 1, 1 << 16,
               .description = "Jobs of each size that one client may have. Past it, 503."},
    [WORK_MEMORY] = {"work-memory", PARAM_SIZE, "1G", 0, LARGEST_SIZE,
                     .description = "For all requests under way. Past it the answer is 503."},
    [CONNECTIONS] = {"max-connections", PARAM_INTEGER, "4096", 8, 1 << 20,
                     .description = "Open connections. Past it the slowest makes way."},
};

const struct option_group option_groups[OPTION_GROUPS] = {
    [SERVING] = {"Serving", PARAM_TABLE(serving)},
    [COMPUTING] = {"Computing", PARAM_TABLE(computing)},
    [LIMITS] = {"Limits", PARAM_TABLE(limits)},
};

static const struct param config_param[] = {
    {"config", PARAM_TEXT, NULL, .max = 4000,
     .description = "A JSON file with options as its keys, and presets."},
};
const struct param_table config_option = PARAM_TABLE(config_param);

static double number(const struct options *options, int group, int index) {
    return settings_number(&options->groups[group], index);
}

static const char *text(const struct options *options, int group, int index) {
    const char *value = options->groups[group].values[index].text;
    return value && *value ? value : NULL;
}

static struct quoted variable_for(const char *option) {
    struct quoted name = {"TERRAIND_"};
    for (; *option; option++)
        text_append(name.text, sizeof name.text, "%c",
                    *option == '-' ? '_' : toupper((unsigned char)*option));
    return name;
}

/* Only our own names are looked up, since Kubernetes sets others such as TERRAIND_PORT. */
static bool add_environment(struct args *args, const struct param_table *table,
                            struct error *error) {
    for (size_t i = 0; i < table->count; i++) {
        const char *name = table->params[i].name, *value = getenv(variable_for(name).text);
        if (value && *value && !args_add_text(args, name, value, error))
            return error_prefix(error, "%s", variable_for(name).text);
    }
    return true;
}

/* Says where the value that an error names came from. */
static bool blame(struct options *options, const char *file_name, struct error *error) {
    const struct arg *arg = args_take(&options->args, error->parameter);
    if (arg && arg->tier == FROM_ENVIRONMENT)
        return error_prefix(error, "%s", variable_for(arg->name).text);
    return arg && arg->tier == FROM_FILE ? error_prefix(error, "%s", quote(file_name).text) : false;
}

static bool read_public_url(struct options *options, struct error *error) {
    const char *url = text(options, SERVING, PUBLIC_URL);
    if (!url)
        return true;
    size_t scheme = strncmp(url, "https://", 8) == 0 ? 8 : strncmp(url, "http://", 7) == 0 ? 7 : 0;
    size_t length = strlen(url);
    while (length > scheme && url[length - 1] == '/')
        length--;
    snprintf(options->public_url, sizeof options->public_url, "%.*s", (int)length, url);
    return (scheme > 0 && length > scheme && url_is_base(url)) ||
           error_invalid(error, "public-url",
                         "public-url must be like https://example.org/terrain, not %s",
                         quote(url).text);
}

bool options_read_with(struct options *options, const struct blob *config, const char *file_name,
                       struct error *error) {
    struct param_table tables[OPTION_GROUPS];
    for (int group = 0; group < OPTION_GROUPS; group++)
        tables[group] = option_groups[group].table;
    options->args.tier = FROM_FILE;
    if (config && !config_read(config, file_name, tables, OPTION_GROUPS, &options->args,
                               &options->presets, error))
        return error_prefix(error, "%s", quote(file_name).text);
    options->all_presets = config_with_shipped_presets(options->presets.held, error);
    if (!options->all_presets)
        return false;
    for (int group = 0; group < OPTION_GROUPS; group++)
        if (!settings_read(&options->groups[group], &option_groups[group].table, &options->args,
                           error))
            return blame(options, file_name, error);
    settings_derive(&options->groups[COMPUTING], WORKERS,
                    MIN(usable_cpus(), computing[WORKERS].max));
    return (listen_check(options->groups[SERVING].values[LISTEN].text, error) &&
            read_public_url(options, error)) ||
           blame(options, file_name, error);
}

bool options_read(struct options *options, struct error *error) {
    options->args.tier = FROM_ENVIRONMENT;
    for (int group = 0; group < OPTION_GROUPS; group++)
        if (!add_environment(&options->args, &option_groups[group].table, error))
            return false;
    if (!add_environment(&options->args, &config_option, error) ||
        !settings_read(&options->config, &config_option, &options->args, error))
        return false;
    const char *file_name = options->config.values[0].text;
    struct blob *file = file_name ? file_read(file_name, MIB, error) : NULL;
    bool read = (file || !file_name) && options_read_with(options, file, file_name, error);
    blob_release(file);
    return read;
}

void options_clear(struct options *options) {
    args_clear(&options->args);
    for (int group = 0; group < OPTION_GROUPS; group++)
        settings_clear(&options->groups[group]);
    settings_clear(&options->config);
    json_decref(options->presets.written);
    json_decref(options->presets.held);
    json_decref(options->all_presets);
}

json_t *options_to_json(const struct options *options) {
    json_t *config = json_object(), *written = options->presets.written;
    for (const struct settings *group = options->groups; group < options->groups + OPTION_GROUPS;
         group++)
        for (size_t i = 0; i < group->table->count; i++)
            json_put(&config, group->table->params[i].name,
                     value_to_json(&group->table->params[i], &group->values[i]));
    json_put(&config, "presets", written ? json_incref(written) : json_object());
    return config;
}

/* The option names the widest to use, so a CPU that lacks it gets the widest that it has. */
void options_use_simd(const struct options *options) {
    int widest = settings_word(&options->groups[COMPUTING], SIMD_LEVEL);
    simd_use((enum simd_level)MIN(widest, (int)simd_widest()));
}

int options_device(const struct options *options) {
    int word = settings_word(&options->groups[COMPUTING], DEVICE);
    return word == NO_WORD ? (int)number(options, COMPUTING, DEVICE) : DEVICE_AUTO - word;
}

double options_drain_timeout(const struct options *options) {
    return number(options, SERVING, DRAIN_TIMEOUT);
}

double options_work_limit(const struct options *options, bool flag_only) {
    const struct value *value = &options->groups[LIMITS].values[WORK];
    bool holds = flag_only ? value->tier == FROM_FLAG : value_given(value);
    return holds ? value->number : limits[WORK].max;
}

struct policy options_policy(const struct options *options, const struct device *device) {
    return (struct policy){
        .heightmap_side = (int)number(options, LIMITS, HEIGHTMAP),
        .image_side = (int)number(options, LIMITS, IMAGE),
        .points = (int)number(options, LIMITS, POINTS),
        .batch_entries = (int)number(options, LIMITS, BATCH),
        .max_work = number(options, LIMITS, WORK),
        .presets = options->all_presets,
        .renderer = device ? device_driver(device) : "",
    };
}

/* With its stand-ins. Software draws on the worker's own core, and so needs none. */
static int reserve_threads(int workers, const struct device *device) {
    if (!device)
        return workers;
    int threads = device_reserve(device, workers + (device_is_gpu(device) ? (workers + 1) / 2 : 0));
    if (threads < workers)
        log_line("the device has contexts for only %d of %d workers", threads, workers);
    return threads;
}

struct engine_config options_engine(const struct options *options, const struct device *device) {
    int workers = (int)number(options, COMPUTING, WORKERS),
        threads = reserve_threads(workers, device);
    return (struct engine_config){
        .workers = MIN(workers, threads),
        .stand_ins = MAX(threads - workers, 0),
        .cache_memory = (size_t)number(options, SERVING, CACHE_MEMORY),
        .cache_folder = text(options, SERVING, CACHE_DIR),
        .cache_disk = (size_t)number(options, SERVING, CACHE_DISK),
        .memo_memory = (size_t)number(options, COMPUTING, MEMO_MEMORY),
        .work_memory = (size_t)number(options, LIMITS, WORK_MEMORY),
        .max_queue = (size_t)number(options, LIMITS, QUEUE),
        .device = device,
    };
}

struct server_config options_server(const struct options *options) {
    return (struct server_config){
        .listen = options->groups[SERVING].values[LISTEN].text,
        .public_url = options->public_url[0] ? options->public_url : NULL,
        .threads = (int)CLAMP(number(options, COMPUTING, WORKERS), 1, 8),
        .max_connections = (int)number(options, LIMITS, CONNECTIONS),
        .max_body = (size_t)number(options, LIMITS, BODY),
        .timeout = number(options, SERVING, TIMEOUT),
        .access_log = number(options, SERVING, ACCESS_LOG) != 0,
    };
}
