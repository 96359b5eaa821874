/* Every type of parameter outlives its arguments, is in the key, and reads back from its JSON. */
#include "base/json.h"
#include "params/settings.h"
#include "unit.h"

static const struct param pair = {"pairs", PARAM_PAIR, NULL, -9, 9};
static const struct param pairs = {"pairs",       PARAM_LIST,          NULL, 0, 3,
                                   .item = &pair, .example = "[[1,2]]"};
static const struct param word = {"words", PARAM_CHOICE, .words = WORDS("a", "b")};

static const struct param params[] = {
    {"number", PARAM_NUMBER, "0", -9, 9},
    {"integer", PARAM_INTEGER, "auto", -9, 9, WORDS("auto")},
    {"size", PARAM_SIZE, "0", 0, 1e9},
    {"boolean", PARAM_BOOLEAN, "false"},
    {"pair", PARAM_PAIR, "0,0", -9, 9},
    {"choice", PARAM_CHOICE, NULL, .words = WORDS("a", "b")},
    {"text", PARAM_TEXT, NULL, .max = 9},
    {"blob", PARAM_BLOB, NULL, .max = 1 << 20},
    {"words", PARAM_LIST, "a", 1, 3, .item = &word, .example = "a,b"},
    {"lines", PARAM_LIST, NULL, 0, 3, .item = &pairs, .example = "[[[1,2]]]"},
};
enum { BLOB = 7 };

static const struct param_table table = PARAM_TABLE(params);

static bool read_query(struct settings *settings, const char *query) {
    struct args args = {0};
    struct error error;
    bool read =
        args_add_query(&args, query, &error) && settings_read(settings, &table, &args, &error);
    args_clear(&args);
    return read;
}

static struct key key_of(const struct settings *settings) {
    struct key_draft draft;
    key_begin(&draft, "test");
    settings_add_to_key(settings, &draft);
    return key_finish(&draft);
}

/* Checks on the way that its JSON has the same key. */
static struct key key_of_query(const char *query) {
    struct settings settings = {0};
    struct args args = {0};
    struct error error;
    assert_true(read_query(&settings, query));
    struct key key = key_of(&settings);
    json_t *object = json_object();
    settings_add_to_json(&settings, &object);
    assert_true(args_add_object(&args, object, &error) &&
                settings_read(&settings, &table, &args, &error));
    json_decref(object);
    args_clear(&args);
    struct key again = key_of(&settings);
    assert_true(key_equal(&key, &again));
    settings_clear(&settings);
    return key;
}

TEST(no_two_values_share_a_key) {
    const char *const queries[] = {"",
                                   "number=1",
                                   "integer=0",
                                   "size=1K",
                                   "boolean=on",
                                   "pair=1,0",
                                   "pair=0,1",
                                   "choice=a",
                                   "choice=b",
                                   "text=",
                                   "text=a",
                                   "text=ab",
                                   "blob=data:;base64,",
                                   "blob=data:;base64,YQ==",
                                   "blob=data:;base64,YQA=",
                                   "text=a&blob=data:;base64,Yg==",
                                   "words=b",
                                   "words=a,a",
                                   "words=a,b",
                                   "words=b,a",
                                   "lines=[]",
                                   "lines=[[]]",
                                   "lines=[[],[]]",
                                   "lines=[[[1,2],[3,4]]]",
                                   "lines=[[[1,2]],[[3,4]]]",
                                   "lines=[[[1,2],[3,5]]]"};
    struct key keys[COUNT(queries)];
    for (size_t i = 0; i < COUNT(queries); i++) {
        keys[i] = key_of_query(queries[i]);
        for (size_t j = 0; j < i; j++)
            assert_false(key_equal(&keys[i], &keys[j]));
    }
}

TEST(the_last_byte_of_a_large_blob_is_in_the_key) {
    static char query[400000] = "blob=data:image/png;base64,";
    size_t start = strlen(query), end = start + 4 * 99000;
    memset(query + start, 'A', end - start);
    struct key first = key_of_query(query);
    query[end - 1] = 'B';
    struct key second = key_of_query(query);
    assert_false(key_equal(&first, &second));
}

TEST(a_blob_survives_a_query_that_turns_its_pluses_into_spaces) {
    struct settings settings = {0};
    assert_true(read_query(&settings, "blob=data:image/png;base64,++//AA=="));
    assert_int_equal(settings.values[BLOB].count, 4);
    assert_memory_equal(settings.values[BLOB].bytes, "\xfb\xef\xff", 4);
    settings_clear(&settings);
}

TEST(what_is_not_of_its_type_is_refused) {
    const char *const queries[] = {"blob=/etc/hostname",     "blob=data:;base64,Y",
                                   "blob=data:;base64,Y!==", "blob=data:,a",
                                   "blob=data:;base64,AA++", "words=",
                                   "words=a,b,a,b",          "words=c",
                                   "lines=[[1,2]]",          "lines=1,2",
                                   "lines=[[[1,10]]]"};
    struct settings settings = {0};
    for (size_t i = 0; i < COUNT(queries); i++)
        assert_false(read_query(&settings, queries[i]));
    settings_clear(&settings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_values_share_a_key),
        cmocka_unit_test(the_last_byte_of_a_large_blob_is_in_the_key),
        cmocka_unit_test(a_blob_survives_a_query_that_turns_its_pluses_into_spaces),
        cmocka_unit_test(what_is_not_of_its_type_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
