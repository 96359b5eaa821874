/* What went wrong, in words for whoever asked.
 *
 * Functions that can fail return false or NULL and fill in the caller's error. The setters return
 * false, so that `return error_invalid(...)` reads as one step. Pass users' text through quote().
 */
#pragma once

#include <stdbool.h>

#include "base/util.h"

enum error_kind {
    ERROR_NONE,
    ERROR_INVALID,   /* the caller can fix it */
    ERROR_NOT_FOUND, /* there is no such route or tile */
    ERROR_CONFLICT,  /* it asserts something of the server that is not so */
    ERROR_BUSY,      /* the same request may work later */
    ERROR_INTERNAL,
};

struct error {
    enum error_kind kind;
    char parameter[96]; /* the one at fault, or empty */
    char detail[800];
};

#define error_set(error, kind, ...) (error_record(error, kind, NULL, __VA_ARGS__), error_false())

/* A fault in the input. `parameter` may be NULL. */
#define error_invalid(error, parameter, ...)                                                       \
    (error_record(error, ERROR_INVALID, parameter, __VA_ARGS__), error_false())

#define error_no_memory(error) error_set(error, ERROR_BUSY, "out of memory")

/* A failed system call: the message, then what errno says. */
#define error_system(...) (error_record_errno(__VA_ARGS__), error_false())

/* Says where an error that is already set came from, ahead of its detail. */
#define error_prefix(...) (error_record_prefix(__VA_ARGS__), error_false())

/* The setters are macros so that the compiler and the analyser can see that they are false. */
static inline bool error_false(void) {
    return false;
}

void error_record(struct error *error, enum error_kind kind, const char *parameter,
                  const char *format, ...) PRINTF_LIKE(4, 5);
void error_record_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_record_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
