#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

void text_escape(char *out, size_t size, const char *text) {
    const size_t reserve = sizeof "\\xff...";
    bool utf8 = !u8_check((const uint8_t *)text, strlen(text));
    size_t used = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool continues = utf8 && (*at & 0xc0) == 0x80;
        if (!continues && used + reserve > size) {
            snprintf(out + used, size - used, "...");
            return;
        }
        if (*at < ' ' || *at == 0x7f || (*at > 0x7f && !utf8))
            used += (size_t)snprintf(out + used, size - used, "\\x%02x", *at);
        else
            out[used++] = (char)*at;
    }
    out[used] = '\0';
}

struct quoted quote(const char *text) {
    struct quoted quoted = {"\""};
    text_escape(quoted.text + 1, sizeof quoted.text - 2, text);
    text_append(quoted.text, sizeof quoted.text, "\"");
    return quoted;
}

struct numeral numeral(double value) {
    struct numeral result;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, value);
        if (strtod(result.text, NULL) == value)
            break;
    }
    return result;
}

void text_append(char *out, size_t size, const char *format, ...) {
    size_t used = strlen(out);
    va_list list;
    va_start(list, format);
    vsnprintf(out + used, size - used, format, list);
    va_end(list);
}

void text_append_choice(char *out, size_t size, const char *item, size_t index, size_t count) {
    const char *separator = index + 1 == count ? " or " : ", ";
    text_append(out, size, "%s%s", index == 0 ? "" : separator, item);
}

/* Joiners and variation selectors are not, since they change the character beside them. */
static bool is_blank(ucs4_t character) {
    enum { ZERO_WIDTH_SPACE = 0x200b, WORD_JOINER = 0x2060, BYTE_ORDER_MARK = 0xfeff };
    return uc_is_property_white_space(character) || uc_is_property_bidi_control(character) ||
           character == ZERO_WIDTH_SPACE || character == WORD_JOINER ||
           character == BYTE_ORDER_MARK;
}

size_t text_trim(const char **text, size_t length) {
    const uint8_t *start = (const uint8_t *)*text, *end = start + length, *last;
    ucs4_t character;
    while (start < end) {
        int size = u8_mbtouc(&character, start, (size_t)(end - start));
        if (!is_blank(character))
            break;
        start += size;
    }
    while ((last = u8_prev(&character, end, start)) && is_blank(character))
        end = last;
    *text = (const char *)start;
    return (size_t)(end - start);
}

static int fold(char letter) {
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A' + 'a';
    return letter == '-' ? '_' : letter;
}

bool text_same_name(const char *a, const char *b) {
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return !*a && !*b;
}

/* Levenshtein's distance, with a swap of two neighbours counted as one slip. */
size_t text_distance(const char *a, const char *b) {
    enum { LONGEST = 40 };
    size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST);
    size_t slips[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            size_t best = slips[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            best = MIN(best, MIN(slips[i - 1][j], slips[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                best = MIN(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[rows][columns];
}
