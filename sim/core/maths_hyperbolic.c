// The hyperbolic functions and their inverses, from their definitions.
#include "core/maths.h"
#include "core/maths_wide.h"

// Beyond this, e^-x is lost beside e^x.
static const double one_sided = 25;

// e^x / 2, which is finite for a little longer than e^x is.
static double half_exp(double x)
{
    if (!(x < 800)) {
        return x * HUGE_VAL;
    }
    int exponent;
    tb_wide power = tb_wide_exp(tb_wide_of(x), &exponent);
    return tb_shift(power.high, exponent - 1);
}

double tb_sinh(double x)
{
    if (fabs(x) < tb_negligible) {
        return x;
    }
    if (!(fabs(x) < one_sided)) {
        return copysign(half_exp(fabs(x)), x);
    }
    return tb_wide_subtract(tb_wide_expm1(x), tb_wide_expm1(-x)).high / 2;
}

double tb_cosh(double x)
{
    if (!(fabs(x) < one_sided)) {
        return half_exp(fabs(x));
    }
    return tb_wide_plus(tb_wide_add(tb_wide_expm1(x), tb_wide_expm1(-x)), 2).high / 2;
}

double tb_tanh(double x)
{
    if (isnan(x) || fabs(x) < tb_negligible) {
        return x;
    }
    if (fabs(x) > one_sided) {
        return copysign(1, x);
    }
    tb_wide growth = tb_wide_expm1(2 * fabs(x));
    return copysign(tb_wide_divide(growth, tb_wide_plus(growth, 2)).high, x);
}

// ln(x + sqrt(x^2 + offset)), for x >= 0 and an offset of 1 or -1.
static double area(double x, double offset)
{
    if (!isfinite(x)) {
        return x;
    }
    if (x > 1 / tb_negligible) {
        return tb_wide_add(tb_wide_log(tb_wide_of(x)), tb_wide_ln2).high;
    }
    tb_wide root = tb_wide_sqrt(tb_wide_plus(tb_exact_product(x, x), offset));
    return tb_wide_log(tb_wide_plus(root, x)).high;
}

double tb_asinh(double x)
{
    return fabs(x) < tb_negligible ? x : copysign(area(fabs(x), 1), x);
}

double tb_acosh(double x)
{
    return x < 1 ? (double)NAN : area(x, -1);
}

double tb_atanh(double x)
{
    if (fabs(x) < tb_negligible) {
        return x;
    }
    if (!(fabs(x) < 1)) {
        return fabs(x) == 1 ? x * HUGE_VAL : (double)NAN;
    }
    return tb_wide_log(tb_wide_divide(tb_exact_sum(1, x), tb_exact_sum(1, -x))).high / 2;
}
