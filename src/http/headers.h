/* The request headers that need parsing. Stateless, and free of libmicrohttpd. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum range_kind {
    RANGE_WHOLE, /* absent, malformed or several ranges: RFC 9110 lets a server send it all */
    RANGE_PART,
    RANGE_UNSATISFIABLE,
};

struct byte_range {
    enum range_kind kind;
    int64_t first, end;
};

/* `header` may be NULL. */
struct byte_range range_parse(const char *header, int64_t size);

/* Whether a line of If-Match or If-None-Match lists an ETag given with its quotes. If it must be
 * `strong`, one marked as weak does not count. */
bool etag_listed(const char *header, const char *etag, bool strong);

/* "https" if an X-Forwarded-Proto header, which may be NULL, starts with that. Else "http". */
const char *scheme_forwarded(const char *header);

/* How much of a request's target is the "http://host" of the absolute form. Usually 0. */
size_t target_origin_length(const char *target);

/* Whether a Host header is a name or address with an optional port, and so safe in a URL. */
bool host_is_plain(const char *header);
