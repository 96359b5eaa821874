#include "http/headers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/util.h"

/* -1 if there are no digits. Too many give the largest value. */
static int64_t read_offset(const char **at) {
    *at += strspn(*at, " \t");
    if (!isdigit((unsigned char)**at))
        return -1;
    char *end;
    int64_t value = strtoll(*at, &end, 10);
    *at = end + strspn(end, " \t");
    return value;
}

struct byte_range range_parse(const char *header, int64_t size) {
    const struct byte_range whole = {RANGE_WHOLE, 0, size};
    if (!header || strncasecmp(header, "bytes=", 6) != 0)
        return whole;
    const char *at = header + 6;
    int64_t first = read_offset(&at);
    if (*at++ != '-')
        return whole;
    int64_t last = read_offset(&at);
    if (*at != '\0' || (first < 0 && last < 0) || (last >= 0 && last < first))
        return whole;

    struct byte_range range = {RANGE_PART, first, last < 0 ? size : MIN(last, size - 1) + 1};
    if (first < 0)
        range = (struct byte_range){RANGE_PART, MAX(size - last, 0), size};
    if (range.first >= size)
        range.kind = RANGE_UNSATISFIABLE;
    return range;
}

/* A tag cannot hold a quotation mark, so a match of the quoted tag is a whole item, weak or not. */
bool etag_listed(const char *header, const char *etag, bool strong) {
    for (const char *at = header; (at = strstr(at, etag)); at++)
        if (!strong || at == header || at[-1] != '/')
            return true;
    return strcmp(header, "*") == 0;
}

const char *scheme_forwarded(const char *header) {
    return header && strcspn(header, ", ") == 5 && strncasecmp(header, "https", 5) == 0 ? "https"
                                                                                        : "http";
}

size_t target_origin_length(const char *target) {
    size_t scheme = strncasecmp(target, "http://", 7) == 0    ? 7
                    : strncasecmp(target, "https://", 8) == 0 ? 8
                                                              : 0;
    return scheme > 0 ? scheme + strcspn(target + scheme, "/?") : 0;
}

bool host_is_plain(const char *header) {
    size_t length = 0;
    while (isalnum((unsigned char)header[length]) ||
           (header[length] && strchr(".-_:[]", header[length])))
        length++;
    return length > 0 && length < 256 && header[length] == '\0';
}
