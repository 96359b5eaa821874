#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static PRINTF_LIKE(3, 0) void describe(struct error *error, enum error_kind kind,
                                       const char *format, va_list list) {
    error->kind = kind;
    error->parameter[0] = '\0';
    vsnprintf(error->detail, sizeof error->detail, format, list);
}

void error_record(struct error *error, enum error_kind kind, const char *parameter,
                  const char *format, ...) {
    va_list list;
    va_start(list, format);
    describe(error, kind, format, list);
    va_end(list);
    if (parameter)
        text_escape(error->parameter, sizeof error->parameter, parameter);
}

void error_record_errno(struct error *error, const char *format, ...) {
    char buffer[128];
    const char *cause = strerror_r(errno, buffer, sizeof buffer);
    va_list list;
    va_start(list, format);
    describe(error, ERROR_INTERNAL, format, list);
    va_end(list);
    text_append(error->detail, sizeof error->detail, ": %s", cause);
}

void error_record_prefix(struct error *error, const char *format, ...) {
    char detail[sizeof error->detail];
    memcpy(detail, error->detail, sizeof detail);
    va_list list;
    va_start(list, format);
    vsnprintf(error->detail, sizeof error->detail, format, list);
    va_end(list);
    text_append(error->detail, sizeof error->detail, ": %s", detail);
}
