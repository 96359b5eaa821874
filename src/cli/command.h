/* The commands, and the reading of a command line. For the main thread only. */
#pragma once

#include "cli/options.h"

struct invocation {
    struct options options;
    struct settings own;   /* the command's own flags */
    struct settings asked; /* --help and its like */
    char **operands;
    int operand_count;
};

struct command {
    const char *name;
    const char *usage;
    const char *summary;
    struct param_table flags;
    bool (*run)(struct invocation *invocation, struct error *error);
};

extern const struct command serve_command, get_command, export_command;

/* Runs the command that the words name, and returns the exit status. */
int command_main(int count, char **words);
