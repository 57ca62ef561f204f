// The inverse circular functions, each as the angle of a point. With c the multiple of 1/16 nearest
// to t, arctan t = arctan c + arctan((t - c) / (1 + t c)).
#include "core/maths.h"
#include "core/maths_wide.h"

enum { STEPS = 16 };

// arctan(j/16)
static const tb_wide arctangents[STEPS + 1] = {
    {0, 0},
    {0x1.ff55bb72cfdeap-5, -0x1.c934d86d23f1dp-60},
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
    {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
    {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.0657e94db30dp-1, -0x1.d5b495f6349e6p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
    {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
    {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

// For t from 0 to 1.
static tb_wide arctangent(tb_wide t)
{
    double step = tb_nearest_whole(t.high * STEPS);
    double c = step / STEPS;
    tb_wide u =
        tb_wide_divide(tb_wide_plus(t, -c), tb_wide_plus(tb_wide_multiply(t, tb_wide_of(c)), 1));

    static const double terms[] = {-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13};
    double square = u.high * u.high;
    double rest = u.high * square * TB_POLYNOMIAL(square, terms);
    return tb_wide_add(arctangents[(int)step], tb_wide_plus(u, rest));
}

// The angle of a point other than the origin, with y >= 0 and both coordinates at most 1 or so.
static double angle_of(tb_wide y, tb_wide x)
{
    tb_wide run = tb_wide_scale(x, copysign(1, x.high));
    tb_wide angle = y.high <= run.high
                        ? arctangent(tb_wide_divide(y, run))
                        : tb_wide_subtract(tb_wide_half_pi, arctangent(tb_wide_divide(run, y)));
    return x.high < 0 ? tb_wide_subtract(tb_wide_scale(tb_wide_half_pi, 2), angle).high
                      : angle.high;
}

double tb_atan2(double y, double x)
{
    if (isnan(x) || isnan(y)) {
        return x + y;
    }
    if (isinf(x) || isinf(y)) {
        x = copysign(isinf(x) ? 1 : 0, x);
        y = copysign(isinf(y) ? 1 : 0, y);
    }
    if (y == 0) {
        return copysign(signbit(x) ? TB_PI : 0, y);
    }
    if (x > 0 && fabs(y / x) < tb_negligible * tb_negligible) {
        return y / x;
    }
    int exponent;
    frexp(fmax(fabs(x), fabs(y)), &exponent);
    return copysign(
        angle_of(tb_wide_of(ldexp(fabs(y), -exponent)), tb_wide_of(ldexp(x, -exponent))), y);
}

double tb_atan(double x)
{
    return tb_atan2(x, 1);
}

// sqrt(1 - x^2)
static tb_wide other_side(double x)
{
    return tb_wide_sqrt(tb_wide_multiply(tb_exact_sum(1, x), tb_exact_sum(1, -x)));
}

double tb_asin(double x)
{
    if (fabs(x) < tb_negligible) {
        return x;
    }
    return fabs(x) <= 1 ? copysign(angle_of(tb_wide_of(fabs(x)), other_side(x)), x) : (double)NAN;
}

double tb_acos(double x)
{
    return fabs(x) <= 1 ? angle_of(other_side(x), tb_wide_of(x)) : (double)NAN;
}
