#include "params/param.h"

#include "base/text.h"

const char *param_word(const struct param *param, size_t index) {
    if (param->word_at)
        return param->word_at(index);
    return param->words ? param->words[index] : NULL;
}

int param_word_index(const struct param *param, const char *text) {
    const char *word;
    for (size_t i = 0; (word = param_word(param, i)); i++)
        if (text_same_name(text, word))
            return (int)i;
    return -1;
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
            text_append(out, size, "%s%g",
                        number == param->only ? ""
                        : number[1]           ? ", "
                                              : " or ",
                        *number);
    else if (param->type == PARAM_BOOLEAN)
        text_append(out, size, "true or false");
    else if (param->type == PARAM_TEXT)
        text_append(out, size, "text of at most %.0f bytes (in quotation marks in JSON)",
                    param->max);
    else if (param->type == PARAM_BLOB)
        text_append(out, size, "a data: URL in base64, of at most %.0f bytes", param->max);
    else if (param->type == PARAM_RECORD)
        text_append(out, size, "an object");
    else if (param->type == PARAM_LIST)
        text_append(out, size, "a list of %.0f to %.0f items, such as %s", param->min, param->max,
                    param->example);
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

const struct param *param_table_find(const struct param_table *table, const char *name) {
    for (size_t i = 0; i < table->count; i++)
        if (text_same_name(table->params[i].name, name))
            return &table->params[i];
    return NULL;
}
