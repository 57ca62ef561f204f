// Sine, cosine and tangent: whole quarter turns are taken out, and Taylor's series does the rest.
#include <stdbool.h>

#include "core/maths.h"
#include "core/maths_wide.h"

// The angle quarters * pi/2 + rest, with |rest| no more than about pi/4.
typedef struct {
    unsigned quarters;
    tb_wide rest;
} reduced_angle;

// Cody and Waite's reduction, for |x| < 2^20: multiples of the first three parts are exact.
static reduced_angle reduce_moderate(double x)
{
    static const double half_pi_parts[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,
                                           0x1.b839a252049c1p-104};
    double quarters = tb_nearest_whole(x * (2 / TB_PI));
    tb_wide rest = tb_exact_sum(x - quarters * half_pi_parts[0], -quarters * half_pi_parts[1]);
    rest = tb_wide_plus(rest, -quarters * half_pi_parts[2]);
    return (reduced_angle){(unsigned)(int)quarters,
                           tb_wide_plus(rest, -quarters * half_pi_parts[3])};
}

// The 32 bits of 2/pi that start with the one worth 2^-place, for places from -63 up.
static uint64_t bits_of_two_over_pi(int place)
{
    static const uint32_t words[] = {
        0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599,
        0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c,
        0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639,
        0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f,
        0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7,
        0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab,
    };
    int index = (place + 63) / 32, offset = (place + 63) % 32;
    uint64_t pair = (uint64_t)words[index] << 32 | words[index + 1];
    return (uint32_t)(pair >> (32 - offset));
}

// Payne and Hanek's reduction, for x >= 2^20. With x = m 2^e for a whole m, the bits of 2/pi before
// place e - 1 add only whole turns, so x 2/pi modulo 4 needs just a window of the bits after it.
static reduced_angle reduce_huge(double x)
{
    enum { LIMBS = 6 }; // of 32 bits, the least first; the top two bits count quarter turns
    int exponent;
    uint64_t m = (uint64_t)(frexp(x, &exponent) * 0x1p53);
    int first_place = exponent - 53 - 1;

    uint32_t limbs[LIMBS];
    uint64_t carry = 0;
    for (int i = 0; i < LIMBS; i++) {
        uint64_t window = bits_of_two_over_pi(first_place + 32 * (LIMBS - 1 - i));
        uint64_t sum = window * (uint32_t)m + (uint32_t)carry;
        limbs[i] = (uint32_t)sum;
        carry = (carry >> 32) + (sum >> 32) + window * (m >> 32);
    }

    unsigned quarters = limbs[LIMBS - 1] >> 30;
    bool rounds_up = limbs[LIMBS - 1] >> 29 & 1;
    tb_wide fraction = tb_wide_of(0);
    for (int i = 0; i < LIMBS; i++) {
        uint32_t limb = rounds_up ? ~limbs[i] : limbs[i];
        limb &= i == LIMBS - 1 ? UINT32_MAX >> 2 : UINT32_MAX;
        fraction = tb_wide_plus(fraction, limb * tb_power_of_two(32 * (i - LIMBS) + 2));
    }
    tb_wide rest = tb_wide_multiply(fraction, tb_wide_half_pi);
    return (reduced_angle){quarters + rounds_up, tb_wide_scale(rest, rounds_up ? -1 : 1)};
}

// For finite x >= 0.
static reduced_angle reduce(double x)
{
    if (x <= TB_PI / 4) {
        return (reduced_angle){0, tb_wide_of(x)};
    }
    return x < 0x1p20 ? reduce_moderate(x) : reduce_huge(x);
}

static tb_wide small_sine(tb_wide r)
{
    static const tb_wide sixth = {0x1.5555555555555p-3, 0x1.5555555555555p-57};
    static const double terms[] = {
        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,          -1.0 / 39916800,
        1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000,
    };
    tb_wide square = tb_wide_multiply(r, r);
    tb_wide factor = tb_wide_plus(sixth, -square.high * TB_POLYNOMIAL(square.high, terms));
    return tb_wide_subtract(r, tb_wide_multiply(tb_wide_multiply(r, square), factor));
}

static tb_wide small_cosine(tb_wide r)
{
    static const double terms[] = {
        1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
        1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000, -1.0 / 6402373705728000,
    };
    tb_wide square = tb_wide_multiply(r, r);
    tb_wide factor = tb_ordered_sum(-0.5, square.high * TB_POLYNOMIAL(square.high, terms));
    return tb_wide_plus(tb_wide_multiply(square, factor), 1);
}

static tb_wide sine(reduced_angle angle)
{
    tb_wide value = angle.quarters & 1 ? small_cosine(angle.rest) : small_sine(angle.rest);
    return tb_wide_scale(value, angle.quarters & 2 ? -1 : 1);
}

static tb_wide cosine(reduced_angle angle)
{
    angle.quarters++;
    return sine(angle);
}

double tb_sin(double x)
{
    if (fabs(x) < tb_negligible) {
        return x;
    }
    return isfinite(x) ? copysign(1, x) * sine(reduce(fabs(x))).high : (double)NAN;
}

double tb_cos(double x)
{
    if (fabs(x) < tb_negligible) {
        return 1;
    }
    return isfinite(x) ? cosine(reduce(fabs(x))).high : (double)NAN;
}

double tb_tan(double x)
{
    if (fabs(x) < tb_negligible) {
        return x;
    }
    if (!isfinite(x)) {
        return (double)NAN;
    }
    reduced_angle angle = reduce(fabs(x));
    return copysign(1, x) * tb_wide_divide(sine(angle), cosine(angle)).high;
}
