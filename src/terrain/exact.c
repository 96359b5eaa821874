#include "terrain/exact.h"

#include <math.h>

#include "base/util.h"

#define LN_2 0.69314718055994530942

/* ln m = 2·atanh((m - 1)/(m + 1)), with m near 1. */
double exact_log2(double value) {
    int exponent;
    double mantissa = frexp(value, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1), series = 0;
    for (int odd = 15; odd > 0; odd -= 2)
        series = series * ratio * ratio + 1.0 / odd;
    return exponent + series * ratio * (2 / LN_2);
}

double exact_exp2(double power) {
    double whole = floor(power + 0.5), rest = (power - whole) * LN_2, series = 1;
    for (int term = 11; term > 0; term--)
        series = 1 + series * (rest / term);
    return ldexp(series, (int)whole);
}

double exact_pow(double base, double power) {
    return exact_exp2(power * exact_log2(base));
}

struct direction exact_turn(double turns) {
    double quarters = floor(4 * turns + 0.5), angle = (4 * turns - quarters) * (PI / 2);
    double cosine = 1, sine = 1;
    for (int even = 12; even > 0; even -= 2) {
        cosine = 1 - cosine * (angle * angle / (even * (even - 1)));
        sine = 1 - sine * (angle * angle / (even * (even + 1)));
    }
    sine *= angle;
    const struct direction quadrants[] = {
        {cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}};
    return quadrants[(long long)quarters & 3];
}

struct direction exact_from_bearing(double degrees) {
    struct direction turn = exact_turn(degrees / 360);
    return (struct direction){-turn.y, turn.x};
}
