#include <pthread.h>
#include <unistd.h>

#include "base/memo.h"
#include "base/util.h"
#include "unit.h"

enum { THREADS = 8 };

static struct memo_store *store;
static pthread_barrier_t together;
static atomic_int computations;

static struct blob *compute(const void *microseconds) {
    struct blob *blob = NULL;
    computations++;
    usleep(*(const useconds_t *)microseconds);
    blob_extend(&blob, 1000);
    return blob;
}

static struct blob *get(int64_t number, useconds_t microseconds) {
    struct key key = KEY_WITHIN(&(struct key){{0}}, "test", number);
    return memo_get(&(struct memos){store}, &key, MEMO_SLOW, compute, &microseconds);
}

static void *ask(void *unused) {
    (void)unused;
    pthread_barrier_wait(&together);
    return get(1, 100000);
}

TEST(equal_memos_asked_for_together_are_computed_once) {
    pthread_t threads[THREADS];
    void *results[THREADS];
    store = memo_store_create(MIB);
    computations = 0;
    pthread_barrier_init(&together, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, ask, NULL);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], &results[i]);
        assert_non_null(results[i]);
        assert_ptr_equal(results[i], results[0]);
        blob_release(results[i]);
    }
    assert_int_equal(computations, 1);
    memo_store_destroy(store);
}

TEST(ten_thousand_memos_stay_within_the_limit) {
    store = memo_store_create(64 * KIB);
    for (int i = 0; i < 10000; i++)
        blob_release(get(i, 0));
    assert_in_range(memo_stats(store).bytes, 60 * KIB, 64 * KIB);
    assert_int_equal(memo_stats(store).computed, 10000);
    memo_store_destroy(store);
}

TEST(a_thread_in_a_hurry_takes_a_slow_memo_only_once_it_is_there) {
    store = memo_store_create(MIB);
    struct key key = KEY_WITHIN(&(struct key){{0}}, "test", 1);
    struct memos hurried = {store, .in_a_hurry = true}, patient = {store};
    assert_null(memo_get(&hurried, &key, MEMO_SLOW, compute, &(useconds_t){0}));
    assert_true(hurried.put_off);
    assert_int_equal(memo_stats(store).computed, 0);

    hurried.put_off = false;
    struct blob *made = memo_get(&patient, &key, MEMO_SLOW, compute, &(useconds_t){0}),
                *found = memo_get(&hurried, &key, MEMO_SLOW, compute, &(useconds_t){0});
    assert_non_null(made);
    assert_ptr_equal(found, made);
    assert_false(hurried.put_off);
    blob_release(made);
    blob_release(found);
    memo_store_destroy(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_memos_asked_for_together_are_computed_once),
        cmocka_unit_test(ten_thousand_memos_stay_within_the_limit),
        cmocka_unit_test(a_thread_in_a_hurry_takes_a_slow_memo_only_once_it_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
