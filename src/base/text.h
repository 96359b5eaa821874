/* Text for messages and headers. Stateless, and nothing here allocates for its caller.
 *
 * The functions that return a struct are meant for use inside one expression:
 *
 *     error_invalid(error, name, "not %s", quote(value).text);
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/util.h"

struct quoted {
    char text[160];
};

struct numeral {
    char text[32];
};

/* Copies untrusted text so that it is valid UTF-8 on one line. Long text ends in "...". */
void text_escape(char *out, size_t size, const char *text);

/* Untrusted text, escaped and in quotation marks. */
struct quoted quote(const char *text);

/* The shortest decimal that reads back as the same double. */
struct numeral numeral(double value);

/* Appends to a NUL-terminated buffer, cutting what does not fit. */
void text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/* Appends item `index` of `count` to a list that reads "a, b or c". */
void text_append_choice(char *out, size_t size, const char *item, size_t index, size_t count);

/* Narrows [*text, *text + length) to leave out what cannot be seen at both ends: Unicode's white
 * space, its spaces of no width and its marks of direction. Returns the length. */
size_t text_trim(const char **text, size_t length);

/* Whether two names are equal, ignoring letter case and taking `-` for `_`. */
bool text_same_name(const char *a, const char *b);

/* How many slips of the finger separate two names, compared as text_same_name() does. */
size_t text_distance(const char *a, const char *b);
