// Logarithms: with x = 2^n m, and c the multiple of 1/32 nearest to m,
// ln x = n ln 2 + ln c + 2 artanh((m - c) / (m + c)).
#include <float.h>
#include <stdbool.h>

#include "core/maths.h"
#include "core/maths_wide.h"

enum { STEPS = 32, FIRST_STEP = 24 };

// ln(j/32), for j from 24 to 48
static const tb_wide logarithms[] = {
    {-0x1.269621134db92p-2, -0x1.e0efadd9db02bp-56},
    {-0x1.f991c6cb3b379p-3, -0x1.f665066f980a2p-57},
    {-0x1.a93ed3c8ad9e3p-3, -0x1.bcafa9de97203p-57},
    {-0x1.5bf406b543db2p-3, 0x1.1f5b44c0df7e7p-61},
    {-0x1.1178e8227e47cp-3, 0x1.0e63a5f01c691p-58},
    {-0x1.9335e5d594989p-4, 0x1.478a85704ccb7p-58},
    {-0x1.08598b59e3a07p-4, 0x1.dd7009902bf32p-58},
    {-0x1.0415d89e74444p-5, -0x1.c05cf1d753622p-59},
    {0, 0},
    {0x1.f829b0e7833p-6, 0x1.33e3f04f1ef23p-60},
    {0x1.f0a30c01162a6p-5, 0x1.85f325c5bbacdp-59},
    {0x1.6f0d28ae56b4cp-4, -0x1.906d99184b992p-58},
    {0x1.e27076e2af2e6p-4, -0x1.61578001e0162p-60},
    {0x1.29552f81ff523p-3, 0x1.301771c407dbfp-57},
    {0x1.5ff3070a793d4p-3, -0x1.bc60efafc6f6ep-58},
    {0x1.9525a9cf456b4p-3, 0x1.d904c1d4e2e26p-57},
    {0x1.c8ff7c79a9a22p-3, -0x1.4f689f8434012p-57},
    {0x1.fb9186d5e3e2bp-3, -0x1.caaae64f21acbp-57},
    {0x1.1675cababa60ep-2, 0x1.ce63eab883717p-61},
    {0x1.2e8e2bae11d31p-2, -0x1.8f4cdb95ebdf9p-56},
    {0x1.4618bc21c5ec2p-2, 0x1.f42decdeccf1dp-56},
    {0x1.5d1bdbf5809cap-2, 0x1.4236383dc7fe1p-56},
    {0x1.739d7f6bbd007p-2, -0x1.8c76ceb014b04p-56},
    {0x1.89a3386c1425bp-2, -0x1.29639dfbbf0fbp-56},
    {0x1.9f323ecbf984cp-2, -0x1.a92e513217f5cp-59},
};

static const tb_wide log2_e = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
static const tb_wide log10_e = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};

tb_wide tb_wide_log(tb_wide x)
{
    // Keeping m in [3/4, 3/2) makes n and ln c vanish near x = 1, where they would cancel.
    int exponent;
    double fraction = frexp(x.high, &exponent);
    if (fraction < 0.75) {
        fraction *= 2;
        exponent--;
    }
    tb_wide m = {fraction, tb_shift(x.low, -exponent)};
    double step = tb_nearest_whole(m.high * STEPS);
    double c = step / STEPS;
    tb_wide s = tb_wide_divide(tb_exact_sum(m.high - c, m.low), tb_wide_plus(m, c));

    static const double terms[] = {1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11};
    double square = s.high * s.high;
    double rest = s.high * square * TB_POLYNOMIAL(square, terms) + s.low * (1 + square);
    tb_wide coarse = tb_wide_add(tb_wide_multiply(tb_wide_ln2, tb_wide_of(exponent)),
                                 logarithms[(int)step - FIRST_STEP]);
    return tb_wide_add(coarse, tb_ordered_sum(2 * s.high, 2 * rest));
}

static bool has_finite_log(double x)
{
    return x > 0 && x <= DBL_MAX;
}

// The logarithm, to any base, of a number that has no finite one.
static double special_log(double x)
{
    if (x == 0) {
        return -HUGE_VAL;
    }
    return x < 0 ? (double)NAN : x;
}

static double scaled_log(double x, tb_wide scale)
{
    return has_finite_log(x) ? tb_wide_multiply(tb_wide_log(tb_wide_of(x)), scale).high
                             : special_log(x);
}

double tb_log(double x)
{
    return has_finite_log(x) ? tb_wide_log(tb_wide_of(x)).high : special_log(x);
}

double tb_log2(double x)
{
    return scaled_log(x, log2_e);
}

double tb_log10(double x)
{
    return scaled_log(x, log10_e);
}

double tb_log1p(double x)
{
    if (fabs(x) < tb_negligible * tb_negligible) {
        return x;
    }
    return has_finite_log(1 + x) ? tb_wide_log(tb_exact_sum(1, x)).high : special_log(1 + x);
}
