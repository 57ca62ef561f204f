// Exponentials: e^x = 2^(n/32) e^r, with the first factor from a table and |r| <= ln(2)/64.
#include "core/maths.h"
#include "core/maths_wide.h"

enum { STEPS_PER_OCTAVE = 32 };

// 2^(j/32)
static const tb_wide octave[STEPS_PER_OCTAVE] = {
    {0x1p+0, 0},
    {0x1.059b0d3158574p+0, 0x1.d73e2a475b465p-55},
    {0x1.0b5586cf9890fp+0, 0x1.8a62e4adc610bp-54},
    {0x1.11301d0125b51p+0, -0x1.6c51039449b3ap-54},
    {0x1.172b83c7d517bp+0, -0x1.19041b9d78a76p-55},
    {0x1.1d4873168b9aap+0, 0x1.e016e00a2643cp-54},
    {0x1.2387a6e756238p+0, 0x1.9b07eb6c70573p-54},
    {0x1.29e9df51fdee1p+0, 0x1.612e8afad1255p-55},
    {0x1.306fe0a31b715p+0, 0x1.6f46ad23182e4p-55},
    {0x1.371a7373aa9cbp+0, -0x1.63aeabf42eae2p-54},
    {0x1.3dea64c123422p+0, 0x1.ada0911f09ebcp-55},
    {0x1.44e086061892dp+0, 0x1.89b7a04ef80dp-59},
    {0x1.4bfdad5362a27p+0, 0x1.d4397afec42e2p-56},
    {0x1.5342b569d4f82p+0, -0x1.07abe1db13cadp-55},
    {0x1.5ab07dd485429p+0, 0x1.6324c054647adp-54},
    {0x1.6247eb03a5585p+0, -0x1.383c17e40b497p-54},
    {0x1.6a09e667f3bcdp+0, -0x1.bdd3413b26456p-54},
    {0x1.71f75e8ec5f74p+0, -0x1.16e4786887a99p-55},
    {0x1.7a11473eb0187p+0, -0x1.41577ee04992fp-55},
    {0x1.82589994cce13p+0, -0x1.d4c1dd41532d8p-54},
    {0x1.8ace5422aa0dbp+0, 0x1.6e9f156864b27p-54},
    {0x1.93737b0cdc5e5p+0, -0x1.75fc781b57ebcp-57},
    {0x1.9c49182a3f09p+0, 0x1.c7c46b071f2bep-56},
    {0x1.a5503b23e255dp+0, -0x1.d2f6edb8d41e1p-54},
    {0x1.ae89f995ad3adp+0, 0x1.7a1cd345dcc81p-54},
    {0x1.b7f76f2fb5e47p+0, -0x1.5584f7e54ac3bp-56},
    {0x1.c199bdd85529cp+0, 0x1.11065895048ddp-55},
    {0x1.cb720dcef9069p+0, 0x1.503cbd1e949dbp-56},
    {0x1.d5818dcfba487p+0, 0x1.2ed02d75b3707p-55},
    {0x1.dfc97337b9b5fp+0, -0x1.1a5cd4f184b5cp-54},
    {0x1.ea4afa2a490dap+0, -0x1.e9c23179c2893p-54},
    {0x1.f50765b6e454p+0, 0x1.9d3e12dd8a18bp-54},
};

// ln 2, with a first part short enough for its multiples to be exact.
static const double ln2_parts[] = {0x1.62e42fefap-1, 0x1.cf79abc9e3b3ap-40};

// e^r - 1 by Taylor's series, for |r| <= ln(2)/64.
static tb_wide small_expm1(tb_wide r)
{
    static const double terms[] = {1.0 / 2,   1.0 / 6,    1.0 / 24,   1.0 / 120,
                                   1.0 / 720, 1.0 / 5040, 1.0 / 40320};
    double rest = r.high * r.high * TB_POLYNOMIAL(r.high, terms);
    return tb_ordered_sum(r.high, rest + r.low * (1 + r.high));
}

tb_wide tb_wide_exp(tb_wide x, int *exponent)
{
    double steps = tb_nearest_whole(x.high * (STEPS_PER_OCTAVE / tb_wide_ln2.high));
    double octaves = steps / STEPS_PER_OCTAVE;
    tb_wide r = tb_exact_sum(x.high - octaves * ln2_parts[0], x.low - octaves * ln2_parts[1]);

    int step = (int)((unsigned)(int)steps % STEPS_PER_OCTAVE);
    *exponent = ((int)steps - step) / STEPS_PER_OCTAVE;
    return tb_wide_add(octave[step], tb_wide_multiply(octave[step], small_expm1(r)));
}

tb_wide tb_wide_expm1(double x)
{
    if (fabs(x) < tb_wide_ln2.high / (2 * STEPS_PER_OCTAVE)) {
        return small_expm1(tb_wide_of(x));
    }
    int exponent;
    tb_wide power = tb_wide_exp(tb_wide_of(x), &exponent);
    return tb_wide_plus(tb_wide_scale(power, tb_power_of_two(exponent)), -1);
}

// The exponential of NaN, or of a number so large that it overflows or vanishes.
static double out_of_range(double x)
{
    return x < 0 ? 0 : x * HUGE_VAL;
}

static double rounded_exp(tb_wide x)
{
    int exponent;
    tb_wide power = tb_wide_exp(x, &exponent);
    return tb_shift(power.high, exponent);
}

double tb_exp(double x)
{
    return fabs(x) < 800 ? rounded_exp(tb_wide_of(x)) : out_of_range(x);
}

double tb_exp2(double x)
{
    return fabs(x) < 1100 ? rounded_exp(tb_wide_multiply(tb_wide_of(x), tb_wide_ln2))
                          : out_of_range(x);
}

double tb_expm1(double x)
{
    if (x == 0) {
        return x;
    }
    return fabs(x) < 100 ? tb_wide_expm1(x).high : tb_exp(x) - 1;
}

// x^y for x >= 0 and y != 0.
static double positive_power(double x, double y)
{
    if (x == 1) {
        return 1;
    }
    if (x == 0 || isinf(x)) {
        return out_of_range(x == 0 ? -y : y);
    }
    if (y == 0.5) {
        return sqrt(x);
    }
    tb_wide logarithm = tb_wide_log(tb_wide_of(x));
    if (fabs(y * logarithm.high) >= 800) {
        return out_of_range(y * logarithm.high);
    }
    return rounded_exp(tb_wide_multiply(logarithm, tb_wide_of(y)));
}

double tb_pow(double x, double y)
{
    if (y == 0 || x == 1) {
        return 1;
    }
    if (isnan(x) || isnan(y)) {
        return x + y;
    }
    if (y == 2) {
        return x * x;
    }
    if (y == -1) {
        return 1 / x;
    }
    if (!signbit(x)) {
        return positive_power(x, y);
    }
    if (x < 0 && isfinite(x) && y != floor(y)) {
        return (double)NAN;
    }
    double magnitude = positive_power(-x, y);
    return fabs(fmod(y, 2)) == 1 ? -magnitude : magnitude;
}
