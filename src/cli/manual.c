#include "cli/manual.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/version.h"

#define SOURCES                                                                                    \
    "Each option is also a variable, such as TERRAIND_CACHE_MEMORY. Flags win over the\n"          \
    "environment, which wins over the file."

/* The parts of the page that no table has, in roff. */
static const char page_start[] = ".TH TERRAIND 1 \"\" \"terraind " TERRAIND_VERSION "\"\n"
                                 ".nh\n.ad l\n"
                                 ".SH NAME\n"
                                 "terraind \\- serve endless terrain as tiles, heightmaps and "
                                 "pictures\n";
static const char page_end[] =
    ".SH ENVIRONMENT\n" SOURCES "\n"
    ".SH EXIT STATUS\n"
    "0 for success, 2 for a mistake in the options or the request, and 1 for anything else.\n"
    ".SH FILES\n"
    ".TP\n.I /etc/terraind.json\n"
    "The config file of the systemd service. Others read it only if \\-\\-config names it.\n"
    ".SH EXAMPLES\n.nf\n"
    "terraind \\-\\-listen 127.0.0.1:8080\n"
    "terraind get /v1/image preset=island view=orbit \\-o island.png\n"
    "terraind export \\-\\-zoom 0\\-4 \\-o world.mbtiles preset=planet\n.fi\n"
    ".SH SEE ALSO\n"
    "The server has a viewer at /, and lists every parameter and preset at /v1/catalog.\n";

/* As in "--device auto|gpu|software|N  (default auto)". */
static struct quoted flag_line(const struct param *param) {
    static const char *const placeholders[] = {
        [PARAM_NUMBER] = " N", [PARAM_INTEGER] = " N", [PARAM_SIZE] = " SIZE",
        [PARAM_BOOLEAN] = "",  [PARAM_PAIR] = " A,B",  [PARAM_TEXT] = " TEXT",
        [PARAM_CHOICE] = "",   [PARAM_BLOB] = " URL",  [PARAM_LIST] = " A,B"};
    struct quoted line = {""};
    text_append(line.text, sizeof line.text, "%s--%s",
                strcmp(param->name, "output") == 0 ? "-o, " : "", param->name);
    for (size_t i = 0; param_word(param, i); i++)
        text_append(line.text, sizeof line.text, "%c%s", i == 0 ? ' ' : '|', param_word(param, i));
    bool or_number = param_word(param, 0) && param->type != PARAM_CHOICE;
    text_append(line.text, sizeof line.text, "%s", or_number ? "|N" : placeholders[param->type]);
    if (param->fallback && param->type != PARAM_BOOLEAN)
        text_append(line.text, sizeof line.text, "  (default %s)", param->fallback);
    return line;
}

void manual_print_help(const struct manual_section *sections, size_t count) {
    for (const struct manual_section *section = sections; section < sections + count; section++) {
        if (section->title && section > sections)
            printf("\n");
        if (section->summary)
            printf("terraind %s\n  %s\n", section->title, section->summary);
        else if (section->title)
            printf("%s\n", section->title);
        for (size_t i = 0; i < section->flags->count; i++) {
            const struct param *param = &section->flags->params[i];
            printf("  %s\n      %s\n", flag_line(param).text, param->description);
        }
    }
    printf("\n" SOURCES "\n");
}

/* Ends a line that `roff` begins with `text`, in which nothing is taken for markup. */
static void print_roff(const char *roff, const char *text) {
    printf("%s\\&", roff);
    for (; *text; text++) {
        if (*text == '-')
            printf("\\-");
        else if (strchr("\\\"'", *text))
            printf("\\[%s]", *text == '"' ? "dq" : *text == '\'' ? "aq" : "rs");
        else
            putchar(*text);
    }
    putchar('\n');
}

static void print_page_sections(const struct manual_section *sections, size_t count,
                                bool commands) {
    for (const struct manual_section *section = sections; section < sections + count; section++) {
        if (commands != (section->summary != NULL))
            continue;
        if (section->title)
            print_roff(commands ? ".SS terraind " : ".SS ", section->title);
        if (commands)
            print_roff("", section->summary);
        for (size_t i = 0; i < section->flags->count; i++) {
            print_roff(".TP\n.B ", flag_line(&section->flags->params[i]).text);
            print_roff("", section->flags->params[i].description);
        }
    }
}

void manual_print_page(const struct manual_section *sections, size_t count) {
    printf("%s.SH SYNOPSIS\n", page_start);
    for (size_t i = 0; i < count; i++)
        if (sections[i].summary)
            print_roff(".br\n.B terraind\n", sections[i].title);
    printf(".SH COMMANDS\n");
    print_page_sections(sections, count, true);
    printf(".SH OPTIONS\n");
    print_page_sections(sections, count, false);
    printf("%s", page_end);
}
