#include "base/url.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool url_decode(char *text, bool is_query) {
    char *out = text;
    for (const char *at = text; *at; at++, out++) {
        if (at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *out = (char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
            if (*out == '\0')
                return false;
            at += 2;
        } else {
            *out = (char)(is_query && *at == '+' ? ' ' : *at);
        }
    }
    *out = '\0';
    return true;
}

static bool is_plain(unsigned char letter) {
    return letter < 0x80 && (isalnum(letter) || strchr("-._~,", letter));
}

bool url_is_plain(const char *text) {
    while (*text && is_plain((unsigned char)*text))
        text++;
    return !*text;
}

static bool add_escaped(struct blob **url, const char *text) {
    bool added = true;
    for (const unsigned char *at = (const unsigned char *)text; *at && added; at++) {
        char escape[4];
        added = is_plain(*at) ? blob_append(url, at, 1)
                              : blob_append(url, escape,
                                            (size_t)snprintf(escape, sizeof escape, "%%%02X", *at));
    }
    return added;
}

bool url_add_pair(struct blob **url, const char *name, const char *text) {
    return blob_append(url, "&", 1) && add_escaped(url, name) &&
           (!text || (blob_append(url, "=", 1) && add_escaped(url, text)));
}

bool url_is_base(const char *url) {
    return *url && !strpbrk(url, " \t\r\n?#{}\"<>\\");
}
