#include "base/lru.h"
#include "unit.h"

static struct key key_of(int64_t number) {
    return KEY_WITHIN(&(struct key){{0}}, "test", number);
}

static void put(struct lru *lru, struct key key, size_t size) {
    struct blob *blob = NULL;
    assert_non_null(blob_extend(&blob, size));
    lru_put(lru, &key, blob);
    blob_release(blob);
}

static size_t size_at(struct lru *lru, struct key key) {
    struct slice found = slice_of(lru_get(lru, &key));
    blob_release(found.blob);
    return found.size;
}

TEST(drops_the_least_recently_used) {
    struct lru lru;
    assert_true(lru_init(&lru, 3600, NULL));
    for (int i = 0; i < 3; i++)
        put(&lru, key_of(i), 1000 + (size_t)i);
    assert_int_equal(size_at(&lru, key_of(0)), 1000);
    put(&lru, key_of(3), 1003);
    assert_int_equal(size_at(&lru, key_of(1)), 0);
    assert_int_equal(size_at(&lru, key_of(0)), 1000);
    assert_int_equal(size_at(&lru, key_of(2)), 1002);
    assert_in_range(lru.bytes, 3000, 3600);
    lru_clear(&lru);
}

TEST(an_oversized_blob_pushes_nothing_out) {
    struct lru lru;
    assert_true(lru_init(&lru, 2000, NULL));
    put(&lru, key_of(0), 1000);
    put(&lru, key_of(1), 2000);
    assert_int_equal(size_at(&lru, key_of(0)), 1000);
    assert_int_equal(size_at(&lru, key_of(1)), 0);
    lru_clear(&lru);
}

TEST(keys_in_one_bucket_are_told_apart) {
    struct lru lru;
    struct key real = key_of(1), forged = real;
    forged.words[3]++;
    assert_true(lru_init(&lru, 10000, NULL));
    put(&lru, forged, 10);
    assert_int_equal(size_at(&lru, real), 0);
    assert_false(key_equal(&real, &forged));
    lru_clear(&lru);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drops_the_least_recently_used),
        cmocka_unit_test(an_oversized_blob_pushes_nothing_out),
        cmocka_unit_test(keys_in_one_bucket_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
