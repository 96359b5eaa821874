#include <math.h>

#include "base/util.h"
#include "terrain/exact.h"
#include "unit.h"

TEST(they_agree_with_libm) {
    for (int i = -500; i <= 500; i++) {
        double x = i * 0.0137;
        assert_true(fabs(exact_pow(1000 + i, x) / pow(1000 + i, x) - 1) < 1e-11);
        assert_true(fabs(exact_turn(x).x - cos(2 * PI * x)) < 1e-11);
        assert_true(fabs(exact_turn(x).y - sin(2 * PI * x)) < 1e-11);
    }
}

TEST(a_west_wind_blows_east_and_a_north_wind_south) {
    assert_true(exact_from_bearing(270).x == 1 && exact_from_bearing(0).y == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_with_libm),
        cmocka_unit_test(a_west_wind_blows_east_and_a_north_wind_south),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
