#include "params/param.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

const char *param_word(const struct param *param, size_t index) {
    if (param->word_at)
        return param->word_at(index);
    return param->words ? param->words[index] : NULL;
}

bool parse_number(const char *text, size_t length, double *number) {
    char copy[64] = "";
    length = text_trim(&text, length);
    if (length == 0 || length >= sizeof copy)
        return false;
    for (size_t i = 0; i < length; i++) {
        /* A query string turns the plus of 1e+5 into a space. */
        bool was_plus = text[i] == ' ' && i > 0 && (text[i - 1] == 'e' || text[i - 1] == 'E');
        copy[i] = (char)(was_plus ? '+' : text[i]);
    }
    char *end;
    *number = strtod(copy, &end) + 0.0;
    return *end == '\0' && strspn(copy, "0123456789+-.eE") == length && isfinite(*number);
}

static bool parse_size(const char *text, double *bytes) {
    static const char prefixes[] = "KMGT";
    size_t digits = strspn(text, "0123456789. ");
    const char *unit = text + digits;
    if (!parse_number(text, digits, bytes))
        return false;
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        *bytes = floor(ldexp(*bytes, 10 * (int)(prefix - prefixes + 1)));
        unit += tolower((unsigned char)unit[1]) == 'i' ? 2 : 1;
    }
    return *unit == '\0' || strcasecmp(unit, "B") == 0;
}

static bool parse_boolean(const char *text, double *truth) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *truth = (double)(i % 2);
            return true;
        }
    }
    return false;
}

static bool parse_pair(const char *text, struct value *value) {
    size_t length = strlen(text);
    if (text[0] == '[' && text[length - 1] == ']') {
        text++;
        length -= 2;
    }
    const char *comma = memchr(text, ',', length);
    return comma && parse_number(text, (size_t)(comma - text), &value->number) &&
           parse_number(comma + 1, (size_t)(text + length - comma - 1), &value->second);
}

static bool from_text(const struct param *param, const char *text, struct value *value) {
    const char *word;
    for (size_t i = 0; (word = param_word(param, i)); i++) {
        if (text_same_name(text, word)) {
            value->word = (int)i;
            return true;
        }
    }
    switch (param->type) {
    case PARAM_NUMBER:
    case PARAM_INTEGER:
        return parse_number(text, strlen(text), &value->number);
    case PARAM_SIZE:
        return parse_size(text, &value->number);
    case PARAM_BOOLEAN:
        return parse_boolean(text, &value->number);
    case PARAM_PAIR:
        return parse_pair(text, value);
    case PARAM_TEXT:
        value->text = text;
        return true;
    default:
        return false;
    }
}

static bool number_from_json(const json_t *input, double *number) {
    if (json_is_string(input))
        return parse_number(json_string_value(input), json_string_length(input), number);
    *number = json_number_value(input) + 0.0;
    return json_is_number(input);
}

static bool from_json(const struct param *param, const json_t *input, struct value *value) {
    if (json_is_string(input))
        return from_text(param, json_string_value(input), value);
    if (json_is_number(input) && param->type != PARAM_TEXT)
        return from_text(param, numeral(json_number_value(input)).text, value);
    if (json_is_boolean(input) && param->type == PARAM_BOOLEAN) {
        value->number = json_is_true(input);
        return true;
    }
    return param->type == PARAM_PAIR && json_array_size(input) == 2 &&
           number_from_json(json_array_get(input, 0), &value->number) &&
           number_from_json(json_array_get(input, 1), &value->second);
}

static bool within(const struct param *param, double number) {
    const double *allowed = param->only;
    while (allowed && *allowed && *allowed != number)
        allowed++;
    return (!allowed || *allowed) && number >= param->min && number <= param->max;
}

static bool in_range(const struct param *param, const struct value *value) {
    if (value->word != NO_WORD)
        return true;
    switch (param->type) {
    case PARAM_NUMBER:
        return within(param, value->number);
    case PARAM_INTEGER:
    case PARAM_SIZE:
        return within(param, value->number) && value->number == floor(value->number);
    case PARAM_PAIR:
        return within(param, value->number) && within(param, value->second);
    case PARAM_TEXT:
        return (double)strlen(value->text) <= param->max;
    default:
        return true;
    }
}

static void describe_type(const struct param *param, char *out, size_t size) {
    static const char *const kinds[] = {
        [PARAM_NUMBER] = "a number",
        [PARAM_INTEGER] = "a whole number",
        [PARAM_SIZE] = "a size such as 256M, in bytes",
        [PARAM_PAIR] = "two numbers with a comma between, each",
    };
    if (param->only)
        for (const double *number = param->only; *number; number++)
            text_append(out, size, "%s%g", number == param->only ? "" : " or ", *number);
    else if (param->type == PARAM_BOOLEAN)
        text_append(out, size, "true or false");
    else if (param->type == PARAM_TEXT)
        text_append(out, size, "text of at most %.0f bytes (in quotation marks in JSON)",
                    param->max);
    else
        text_append(out, size, "%s from %s to %s", kinds[param->type], numeral(param->min).text,
                    numeral(param->max).text);
}

void param_expectation(const struct param *param, char *out, size_t size) {
    size_t words = 0;
    while (param_word(param, words))
        words++;
    size_t count = words + (param->type != PARAM_CHOICE);
    out[0] = '\0';
    for (size_t i = 0; i < count; i++)
        text_append_choice(out, size, i < words ? param_word(param, i) : "", i, count);
    if (param->type != PARAM_CHOICE)
        describe_type(param, out, size);
}

static struct quoted show(const json_t *input) {
    if (json_is_string(input))
        return quote(json_string_value(input));
    struct quoted shown = {""};
    if (json_is_number(input))
        text_append(shown.text, sizeof shown.text, "%s", numeral(json_number_value(input)).text);
    else if (json_is_boolean(input))
        text_append(shown.text, sizeof shown.text, json_is_true(input) ? "true" : "false");
    else
        text_append(shown.text, sizeof shown.text, json_is_array(input) ? "this list" : "this");
    return shown;
}

bool param_parse(const struct param *param, const json_t *input, struct value *value,
                 struct error *error) {
    *value = (struct value){.word = NO_WORD};
    if (from_json(param, input, value) && in_range(param, value))
        return true;
    char expected[256];
    param_expectation(param, expected, sizeof expected);
    return error_invalid(error, param->name, "%s must be %s, not %s", param->name, expected,
                         show(input).text);
}

struct value param_default(const struct param *param) {
    struct value value = {.word = NO_WORD, .layer = NOT_GIVEN};
    bool valid = !param->fallback || from_text(param, param->fallback, &value);
    assert(valid);
    return value;
}
