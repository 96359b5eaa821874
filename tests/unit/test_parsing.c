#include "base/text.h"
#include "http/headers.h"
#include "params/parse.h"
#include "unit.h"

static double size_of(const char *text) {
    static const struct param size = {"size", PARAM_SIZE, NULL, 0, 1e15};
    struct value value;
    struct error error;
    json_t *input = json_string(text);
    bool valid = parse_value(&size, input, &value, &error);
    json_decref(input);
    return valid ? value.number : -1;
}

TEST(sizes_as_people_write_them) {
    const char *same[] = {"256M", "256m", "256MB", "256 MiB", "256Mi", "0.25G", "268435456"};
    const char *wrong[] = {"", "M", "256X", "-1M", "1.5", "256MM", "1e3K"};
    for (size_t i = 0; i < COUNT(same); i++)
        assert_true(size_of(same[i]) == 256 * MIB);
    for (size_t i = 0; i < COUNT(wrong); i++)
        assert_true(size_of(wrong[i]) == -1);
}

TEST(ranges_of_a_hundred_bytes) {
    const struct {
        const char *header;
        struct byte_range expected;
    } cases[] = {
        {"bytes=0-0", {RANGE_PART, 0, 1}},
        {"bytes=10-", {RANGE_PART, 10, 100}},
        {"Bytes=90-99999999999999999999", {RANGE_PART, 90, 100}},
        {"bytes=-10", {RANGE_PART, 90, 100}},
        {"bytes=-500", {RANGE_PART, 0, 100}},
        {"bytes=100-", {RANGE_UNSATISFIABLE, 100, 100}},
        {"bytes=-0", {RANGE_UNSATISFIABLE, 100, 100}},
        {"bytes=5-4", {RANGE_WHOLE, 0, 100}},
        {"bytes=0-1,5-6", {RANGE_WHOLE, 0, 100}},
        {"bytes=-", {RANGE_WHOLE, 0, 100}},
        {"bytes=", {RANGE_WHOLE, 0, 100}},
        {"rows=1-2", {RANGE_WHOLE, 0, 100}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct byte_range range = range_parse(cases[i].header, 100);
        assert_int_equal(range.kind, cases[i].expected.kind);
        assert_int_equal(range.first, cases[i].expected.first);
        assert_int_equal(range.end, cases[i].expected.end);
    }
}

TEST(quoted_text_is_one_line_of_utf8) {
    assert_string_equal(quote("é\n").text, "\"é\\x0a\"");
    assert_string_equal(quote("\xe9").text, "\"\\xe9\"");
}

TEST(numerals_are_short_and_exact) {
    assert_string_equal(numeral(0.1).text, "0.1");
    assert_string_equal(numeral(-1025).text, "-1025");
    assert_string_equal(numeral(0.1 + 0.2).text, "0.30000000000000004");
    assert_string_equal(numeral(0x1p40).text, "1099511627776");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_as_people_write_them),
        cmocka_unit_test(ranges_of_a_hundred_bytes),
        cmocka_unit_test(quoted_text_is_one_line_of_utf8),
        cmocka_unit_test(numerals_are_short_and_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
