/* The request headers that need parsing. Stateless, and free of libmicrohttpd. */
#pragma once

#include <stdbool.h>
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

/* Whether an If-None-Match header, which may be NULL, lists an ETag given with its quotes. */
bool etag_listed(const char *header, const char *etag);

/* Whether a Host header is a name or address with an optional port, and so safe in a URL. */
bool host_is_plain(const char *header);
