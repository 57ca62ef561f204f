// The cube root and the hypotenuse.
#include "core/maths.h"
#include "core/maths_wide.h"

double tb_cbrt(double x)
{
    if (x == 0 || !isfinite(x)) {
        return x;
    }
    // |x| = m 8^n with m in [1/2, 4). The bias keeps the division from rounding towards zero.
    enum { BIAS = 400 };
    int exponent;
    double m = frexp(fabs(x), &exponent);
    int n = (exponent + 3 * BIAS) / 3 - BIAS;
    m *= tb_power_of_two(exponent - 3 * n);

    // A line within 7% of the root, two of Halley's steps to 1e-11, and one of Newton's.
    double root = 0.73 + 0.23 * m;
    for (int i = 0; i < 2; i++) {
        double cube = root * root * root;
        root *= (cube + 2 * m) / (2 * cube + m);
    }
    tb_wide cube = tb_wide_multiply(tb_exact_product(root, root), tb_wide_of(root));
    root += ((m - cube.high) - cube.low) / (3 * root * root);
    return copysign(root * tb_power_of_two(n), x);
}

double tb_hypot(double x, double y)
{
    if (isinf(x) || isinf(y)) {
        return HUGE_VAL;
    }
    if (isnan(x) || isnan(y)) {
        return x + y;
    }
    int exponent;
    double longer = frexp(fmax(fabs(x), fabs(y)), &exponent);
    double shorter = ldexp(fmin(fabs(x), fabs(y)), -exponent);
    tb_wide square =
        tb_wide_add(tb_exact_product(longer, longer), tb_exact_product(shorter, shorter));
    return tb_shift(tb_wide_sqrt(square).high, exponent);
}
