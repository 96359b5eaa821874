#include <arpa/inet.h>

#include "base/util.h"
#include "engine/turns.h"
#include "http/address.h"
#include "unit.h"

static struct queue *busy_queue(struct turns *turns, uint64_t id, enum lane lane,
                                struct link *job) {
    struct queue *queue = &turns_client(turns, id)->queues[lane];
    list_append(&queue->ready, job);
    return queue;
}

static void forget_all(struct turns *turns) {
    while (!list_empty(&turns->clients))
        turns_forget_if_idle(CONTAINER_OF(turns->clients.next, struct client, link));
}

TEST(queues_get_equal_time_whatever_their_steps_take) {
    struct turns turns;
    struct link jobs[2];
    enum lane lane;
    turns_init(&turns);
    struct queue *slow = busy_queue(&turns, 1, LANE_BULK, &jobs[0]);
    busy_queue(&turns, 2, LANE_BULK, &jobs[1]);
    int slow_turns = 0;
    for (int i = 0; i < 1100; i++) {
        struct queue *queue = turns_next(&turns, true, &lane);
        slow_turns += queue == slow;
        turns_spend(&turns, queue, queue == slow ? 0.01 : 0.001);
    }
    assert_in_range(slow_turns, 98, 102);
    forget_all(&turns);
}

TEST(a_light_newcomer_goes_next_but_cannot_stay_ahead) {
    struct turns turns;
    struct link jobs[2];
    enum lane lane;
    turns_init(&turns);
    busy_queue(&turns, 1, LANE_BULK, &jobs[0]);
    for (int i = 0; i < 1000; i++)
        turns_spend(&turns, turns_next(&turns, true, &lane), 0.01);
    struct queue *light = busy_queue(&turns, 1, LANE_LIGHT, &jobs[1]);
    int in_a_row = 0;
    for (; in_a_row < 1000 && turns_next(&turns, true, &lane) == light; in_a_row++)
        turns_spend(&turns, light, 0.002);
    assert_in_range(in_a_row, 20, 50);
    forget_all(&turns);
}

static uint64_t client_of(const char *peer, const char *forwarded) {
    struct sockaddr_in6 six = {AF_INET6};
    assert_int_equal(inet_pton(AF_INET6, peer, &six.sin6_addr), 1);
    return address_client((const struct sockaddr *)&six, forwarded);
}

TEST(a_client_is_an_address_and_only_a_nearby_proxy_may_name_another) {
    const char *far = "::ffff:192.0.2.1";
    assert_true(client_of(far, NULL) != client_of("::ffff:192.0.2.2", NULL));
    assert_true(client_of(far, NULL) == client_of(far, "198.51.100.1"));
    assert_true(client_of(far, NULL) == client_of("::1", "198.51.100.1, 192.0.2.1"));
    assert_true(client_of("::1", NULL) == client_of("::1", "unknown"));
    assert_true(client_of("2001:db8::1", NULL) == client_of("2001:db8::2", NULL));
    assert_true(client_of("2001:db8::1", NULL) != client_of("2001:db8:0:1::1", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queues_get_equal_time_whatever_their_steps_take),
        cmocka_unit_test(a_light_newcomer_goes_next_but_cannot_stay_ahead),
        cmocka_unit_test(a_client_is_an_address_and_only_a_nearby_proxy_may_name_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
