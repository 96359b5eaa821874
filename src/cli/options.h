/* The options that every command shares, from flags, the environment and the config file, which
 * win in that order. One thread reads them at start-up; they are read-only afterwards.
 */
#pragma once

#include <stdio.h>

#include "cli/config.h"
#include "http/server.h"
#include "params/settings.h"

enum { OPTION_GROUPS = 3 };

/* The options, in groups with a heading each. */
extern const struct option_group {
    const char *heading;
    struct param_table table;
} option_groups[OPTION_GROUPS];

/* --config, which cannot itself come from the file. */
extern const struct param_table config_option;

/* Starts zeroed. */
struct options {
    struct args args;
    struct config_presets presets;
    json_t *all_presets; /* those and the shipped ones */
    struct settings groups[OPTION_GROUPS], config;
    char public_url[512];
};

/* `args` holds the flags already. This adds the other two sources, and checks it all. */
bool options_read(struct options *options, struct error *error);

/* The same with the config file's text given, or NULL for none. */
bool options_read_with(struct options *options, const struct blob *config, const char *file_name,
                       struct error *error);

void options_clear(struct options *options);

/* The options in force, as a config file, without the shipped presets. A new reference, or NULL. */
json_t *options_to_json(const struct options *options);

/* Chooses the vector level, before any thread starts. */
void options_use_simd(const struct options *options);

int options_device(const struct options *options);
double options_drain_timeout(const struct options *options);

/* --max-work for a command, which has no server to protect: unlimited unless it was given. With
 * `flag_only`, the environment and the file do not count. */
double options_work_limit(const struct options *options, bool flag_only);

/* `device` may be NULL if nothing will be drawn. options_engine() reserves its contexts. */
struct policy options_policy(const struct options *options, const struct device *device);
struct engine_config options_engine(const struct options *options, const struct device *device);
struct server_config options_server(const struct options *options);
