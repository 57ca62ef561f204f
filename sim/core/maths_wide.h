// Arithmetic on pairs of doubles, private to the maths files. Each function there works to a dozen
// bits more than it returns, and rounds once at the end.
//
// Sums follow Knuth and products Dekker (1971), so no fused multiply-add is needed. Operands of a
// product must be below 2^996, and the extra bits are lost when a result nears underflow.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The number high + low, where `high` is the double nearest to it.
typedef struct {
    double high, low;
} tb_wide;

static const tb_wide tb_wide_ln2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const tb_wide tb_wide_half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

// Below this, x^2 is lost beside 1, and an odd function of unit slope returns its argument.
static const double tb_negligible = 0x1p-28;

static inline tb_wide tb_wide_of(double x)
{
    return (tb_wide){x, 0};
}

// a + b exactly, provided that |a| >= |b| or a is zero.
static inline tb_wide tb_ordered_sum(double a, double b)
{
    double sum = a + b;
    return (tb_wide){sum, b - (sum - a)};
}

static inline tb_wide tb_exact_sum(double a, double b)
{
    double sum = a + b;
    double from_b = sum - a;
    return (tb_wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

static inline double tb_leading_26_bits(double x)
{
    double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
}

static inline tb_wide tb_exact_product(double a, double b)
{
    double a1 = tb_leading_26_bits(a), a2 = a - a1;
    double b1 = tb_leading_26_bits(b), b2 = b - b1;
    double product = a * b;
    return (tb_wide){product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2};
}

// Exact when `factor` is a power of two or minus one.
static inline tb_wide tb_wide_scale(tb_wide a, double factor)
{
    return (tb_wide){a.high * factor, a.low * factor};
}

static inline tb_wide tb_wide_add(tb_wide a, tb_wide b)
{
    tb_wide sum = tb_exact_sum(a.high, b.high);
    return tb_ordered_sum(sum.high, sum.low + (a.low + b.low));
}

static inline tb_wide tb_wide_plus(tb_wide a, double b)
{
    tb_wide sum = tb_exact_sum(a.high, b);
    return tb_ordered_sum(sum.high, sum.low + a.low);
}

static inline tb_wide tb_wide_subtract(tb_wide a, tb_wide b)
{
    return tb_wide_add(a, tb_wide_scale(b, -1));
}

static inline tb_wide tb_wide_multiply(tb_wide a, tb_wide b)
{
    tb_wide product = tb_exact_product(a.high, b.high);
    return tb_ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline tb_wide tb_wide_divide(tb_wide a, tb_wide b)
{
    double quotient = a.high / b.high;
    tb_wide back = tb_exact_product(quotient, b.high);
    double remainder = ((a.high - back.high) - back.low) + (a.low - quotient * b.low);
    return tb_ordered_sum(quotient, remainder / b.high);
}

static inline tb_wide tb_wide_sqrt(tb_wide a)
{
    double root = sqrt(a.high);
    if (root == 0) {
        return tb_wide_of(0);
    }
    tb_wide back = tb_exact_product(root, root);
    return tb_ordered_sum(root, ((a.high - back.high) - back.low + a.low) / (2 * root));
}

// The whole number nearest to x, for |x| < 2^51: the sum has no bits left for a fraction.
static inline double tb_nearest_whole(double x)
{
    return (x + 0x1.8p52) - 0x1.8p52;
}

// 2^exponent, for exponents from -1022 to 1023.
static inline double tb_power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

// x 2^exponent, for x near 1 and |exponent| < 2000. Only the second product can round.
static inline double tb_shift(double x, int exponent)
{
    return x * tb_power_of_two(exponent / 2) * tb_power_of_two(exponent - exponent / 2);
}

// terms[0] + terms[1] x + terms[2] x^2 + ...
static inline double tb_polynomial(double x, const double *terms, size_t count)
{
    double sum = terms[--count];
    while (count > 0) {
        sum = sum * x + terms[--count];
    }
    return sum;
}

#define TB_POLYNOMIAL(x, terms) tb_polynomial(x, terms, sizeof(terms) / sizeof((terms)[0]))

// e^x as the result times 2^*exponent, for |x| < 1000.
tb_wide tb_wide_exp(tb_wide x, int *exponent);

// e^x - 1, for |x| < 600.
tb_wide tb_wide_expm1(double x);

// ln x, for finite x > 0.
tb_wide tb_wide_log(tb_wide x);
