#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

void log_line(const char *format, ...) {
    char line[LOG_LINE_MAX];
    va_list list;
    va_start(list, format);
    vsnprintf(line, sizeof line, format, list);
    va_end(list);
    fprintf(stderr, "%s\n", line);
}
