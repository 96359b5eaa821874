/* The escapes of URLs. Stateless. */
#pragma once

#include "base/blob.h"

/* Decodes %XX in place, and `+` too in a query. False if that makes a NUL. */
bool url_decode(char *text, bool is_query);

/* Appends "&name=text", escaped, or "&name" if `text` is NULL. False for lack of memory. */
bool url_add_pair(struct blob **url, const char *name, const char *text);

/* Whether a path could be added to it: it has no query, fragment, template or space. */
bool url_is_base(const char *url);

/* Whether some text needs no escape. */
bool url_is_plain(const char *text);
