// The error function and its complement. No step needs them, so they are plain and not quick.
#include "core/maths.h"
#include "core/maths_wide.h"

static const tb_wide inverse_root_pi = {0x1.20dd750429b6dp-1, 0x1.1ae3a914fed8p-57};

static const double tail_start = 1.5; // the series serves below it, the continued fraction above
static const double tail_end = 28;    // where erfc underflows

// exp(-x^2) / sqrt(pi), as the result times 2^*exponent.
static tb_wide gaussian(double x, int *exponent)
{
    return tb_wide_multiply(tb_wide_exp(tb_exact_product(x, -x), exponent), inverse_root_pi);
}

// erf x = 2 exp(-x^2) / sqrt(pi) (x + 2 x^3 / 3 + 4 x^5 / (3 5) + ...), whose terms never cancel.
static tb_wide central_erf(double x)
{
    tb_wide growth = tb_exact_product(2 * x, x);
    tb_wide sum = tb_wide_of(1);
    for (int odd = 61; odd >= 3; odd -= 2) {
        sum = tb_wide_plus(tb_wide_divide(tb_wide_multiply(sum, growth), tb_wide_of(odd)), 1);
    }
    // Without its exponent, a tiny x cannot make the product underflow.
    int scale, exponent;
    sum = tb_wide_multiply(sum, tb_wide_of(frexp(x, &scale)));
    sum = tb_wide_multiply(sum, gaussian(x, &exponent));
    return (tb_wide){tb_shift(sum.high, scale + exponent + 1),
                     tb_shift(sum.low, scale + exponent + 1)};
}

// Laplace's fraction: erfc x = exp(-x^2) / sqrt(pi) / (x + (1/2) / (x + (2/2) / (x + ...))).
static double tail_erfc(double x)
{
    if (!(x < tail_end)) {
        return isnan(x) ? x : 0;
    }
    tb_wide fraction = tb_wide_of(x);
    for (int depth = 16 + (int)(320 / (x * x)); depth > 0; depth--) {
        fraction = tb_wide_plus(tb_wide_divide(tb_wide_of(depth / 2.0), fraction), x);
    }
    int exponent;
    tb_wide value = tb_wide_divide(gaussian(x, &exponent), fraction);
    return tb_shift(value.high, exponent);
}

double tb_erf(double x)
{
    return copysign(fabs(x) < tail_start ? central_erf(x).high : 1 - tail_erfc(fabs(x)), x);
}

double tb_erfc(double x)
{
    if (fabs(x) < tail_start) {
        return tb_wide_plus(central_erf(-x), 1).high;
    }
    return x < 0 ? 2 - tail_erfc(-x) : tail_erfc(x);
}
