/* Prints --help and the manual page, both from the tables of commands and options. Stateless. */
#pragma once

#include "params/param.h"

/* A command, or with no `summary` a group of options. */
struct manual_section {
    const char *title; /* a command's usage, or a heading; NULL to go on with the section before */
    const char *summary;
    const struct param_table *flags;
};

void manual_print_help(const struct manual_section *sections, size_t count);

/* In roff, as terraind(1). */
void manual_print_page(const struct manual_section *sections, size_t count);
