/* Powers, logarithms and angles from plain arithmetic, so that they give the same bits everywhere.
 * libm's may differ from one machine or version to the next. Good to about 1e-12. Stateless. */
#pragma once

struct direction {
    double x, y;
};

/* One turned by the angle of the other. */
static inline struct direction direction_turned(struct direction a, struct direction b) {
    return (struct direction){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

/* `value` is above 0. */
double exact_log2(double value);
double exact_exp2(double power);
double exact_pow(double base, double power);

/* The cosine and sine of an angle given in whole turns. */
struct direction exact_turn(double turns);

/* The way that something travels which comes from a compass bearing, with y running south. */
struct direction exact_from_bearing(double degrees);
