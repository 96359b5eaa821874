#include "cli/command.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/manual.h"
#include "params/suggest.h"

enum { EXIT_USAGE = 2, FLAGS_MAX = 64, FIRST_LONG_FLAG = 256 };

static const struct command *const commands[] = {&serve_command, &get_command, &export_command};

enum { HELP, MANUAL, VERSION, PRINT_CONFIG };
static const struct param questions[] = {
    [HELP] = {"help", PARAM_BOOLEAN, .description = "Prints the commands and options."},
    [MANUAL] = {"manual", PARAM_BOOLEAN, .description = "Prints the manual page, in roff."},
    [VERSION] = {"version", PARAM_BOOLEAN, .description = "Prints the version."},
    [PRINT_CONFIG] = {"print-config", PARAM_BOOLEAN,
                      .description = "Prints the options in force, as a config file."},
};
static const struct param_table question_flags = PARAM_TABLE(questions);

static void print_manual(bool as_page) {
    struct manual_section sections[COUNT(commands) + OPTION_GROUPS + 2];
    size_t count = 0;
    for (size_t i = 0; i < COUNT(commands); i++)
        sections[count++] =
            (struct manual_section){commands[i]->usage, commands[i]->summary, &commands[i]->flags};
    for (int i = 0; i < OPTION_GROUPS; i++)
        sections[count++] =
            (struct manual_section){option_groups[i].heading, NULL, &option_groups[i].table};
    sections[count++] = (struct manual_section){"Other", NULL, &config_option};
    sections[count++] = (struct manual_section){NULL, NULL, &question_flags};
    (as_page ? manual_print_page : manual_print_help)(sections, count);
}

enum { TABLES = OPTION_GROUPS + 3 };

static const struct param_table *table_at(const struct command *command, int index) {
    const struct param_table *others[] = {&command->flags, &config_option, &question_flags};
    return index < OPTION_GROUPS ? &option_groups[index].table : others[index - OPTION_GROUPS];
}

static void list_flags(const struct command *command, struct option *list) {
    int count = 0;
    for (int index = 0; index < TABLES; index++) {
        const struct param_table *table = table_at(command, index);
        for (size_t i = 0; i < table->count && count < FLAGS_MAX; i++, count++)
            list[count] = (struct option){
                table->params[i].name,
                table->params[i].type == PARAM_BOOLEAN ? optional_argument : required_argument,
                NULL, FIRST_LONG_FLAG + count};
    }
}

static bool unknown_flag(const struct command *command, const char *word, struct error *error) {
    char name[ARG_NAME_MAX];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    struct suggestion suggestion = {.typed = name};
    for (int index = 0; index < TABLES; index++)
        suggestion_consider(&suggestion, table_at(command, index));
    if (suggestion.best)
        return error_invalid(error, NULL, "unknown option %s: did you mean --%s?", quote(word).text,
                             suggestion.best);
    return error_invalid(error, NULL, "unknown option %s for %s; --help lists the options",
                         quote(word).text, command->name);
}

static bool read_flags(const struct command *command, int count, char **words, struct args *args,
                       struct error *error) {
    struct option list[FLAGS_MAX + 1] = {0};
    list_flags(command, list);
    const char *short_flags = param_table_find(&command->flags, "output") ? ":ho:" : ":h";
    for (int flag; (flag = getopt_long(count, words, short_flags, list, NULL)) != -1;) {
        if (flag == '?')
            return unknown_flag(command,
                                optopt ? (char[]){'-', (char)optopt, 0} : words[optind - 1], error);
        if (flag == ':')
            return error_invalid(error, NULL, "%s needs a value", quote(words[optind - 1]).text);
        const char *name = flag == 'h'   ? "help"
                           : flag == 'o' ? "output"
                                         : list[flag - FIRST_LONG_FLAG].name;
        if (!args_add_text(args, name, optarg ? optarg : "true", error))
            return false;
    }
    return true;
}

static bool print_config(const struct options *options, struct error *error) {
    struct blob *text =
        json_write(options_to_json(options), JSON_INDENT(2) | JSON_REAL_PRECISION(17));
    if (!text)
        return error_no_memory(error);
    fwrite(text->bytes, 1, text->size, stdout);
    blob_release(text);
    return true;
}

static bool invoke(const struct command *command, int count, char **words,
                   struct invocation *invocation, struct error *error) {
    struct args *args = &invocation->options.args;
    struct settings *asked = &invocation->asked;
    if (!read_flags(command, count, words, args, error) ||
        !settings_read(asked, &question_flags, args, error) ||
        !settings_read(&invocation->own, &command->flags, args, error))
        return false;
    if (settings_number(asked, HELP) != 0 || settings_number(asked, MANUAL) != 0) {
        print_manual(settings_number(asked, MANUAL) != 0);
        return true;
    }
    if (settings_number(asked, VERSION) != 0)
        return puts("terraind " TERRAIND_VERSION) >= 0;
    if (!options_read(&invocation->options, error))
        return false;
    if (settings_number(asked, PRINT_CONFIG) != 0)
        return print_config(&invocation->options, error);
    options_use_simd(&invocation->options);
    invocation->operands = words + optind;
    invocation->operand_count = count - optind;
    return command->run(invocation, error);
}

int command_main(int count, char **words) {
    const struct command *command = commands[0];
    int skipped = 0;
    for (size_t i = 0; i < COUNT(commands) && count > 1; i++) {
        if (strcmp(words[1], commands[i]->name) == 0) {
            command = commands[i];
            skipped = 1;
        }
    }
    struct invocation invocation = {0};
    struct error error = {0};
    bool done = invoke(command, count - skipped, words + skipped, &invocation, &error) &&
                (fflush(stdout) == 0 || error_system(&error, "cannot write the output"));
    options_clear(&invocation.options);
    settings_clear(&invocation.own);
    settings_clear(&invocation.asked);
    if (done)
        return EXIT_SUCCESS;
    log_line("terraind: %s", error.detail);
    return error.kind == ERROR_BUSY || error.kind == ERROR_INTERNAL ? EXIT_FAILURE : EXIT_USAGE;
}
