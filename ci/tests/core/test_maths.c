// The elementary functions against the C library's long double ones, which are 11 or more bits
// finer on x86-64 and ARM64.
#include <float.h>
#include <stdbool.h>
#include <string.h>

#include "core/field.h"
#include "core/maths.h"
#include "core/random.h"
#include "testing.h"

enum { DRAWS = 20000 };

// In units of the last place. A subnormal result is rounded twice.
static const double normal_limit = 0.7, subnormal_limit = 1;

typedef struct {
    const char *name;
    double (*ours)(double);
    long double (*exact)(long double);
    double low, high; // where most of its variety lies
} unary;

static const unary unaries[] = {
    {"sin", tb_sin, sinl, -10, 10},        {"cos", tb_cos, cosl, -10, 10},
    {"tan", tb_tan, tanl, -10, 10},        {"asin", tb_asin, asinl, -1, 1},
    {"acos", tb_acos, acosl, -1, 1},       {"atan", tb_atan, atanl, -4, 4},
    {"sinh", tb_sinh, sinhl, -712, 712},   {"cosh", tb_cosh, coshl, -712, 712},
    {"tanh", tb_tanh, tanhl, -30, 30},     {"asinh", tb_asinh, asinhl, -4, 4},
    {"acosh", tb_acosh, acoshl, 1, 4},     {"atanh", tb_atanh, atanhl, -1, 1},
    {"exp", tb_exp, expl, -750, 712},      {"exp2", tb_exp2, exp2l, -1080, 1030},
    {"expm1", tb_expm1, expm1l, -50, 120}, {"log", tb_log, logl, 0, 4},
    {"log2", tb_log2, log2l, 0, 4},        {"log10", tb_log10, log10l, 0, 4},
    {"log1p", tb_log1p, log1pl, -1, 3},    {"cbrt", tb_cbrt, cbrtl, -8, 8},
    {"erf", tb_erf, erfl, -6, 6},          {"erfc", tb_erfc, erfcl, -6, 28},
};

typedef struct {
    const char *name;
    double (*ours)(double, double);
    long double (*exact)(long double, long double);
} binary;

static const binary binaries[] = {
    {"pow", tb_pow, powl}, {"atan2", tb_atan2, atan2l}, {"hypot", tb_hypot, hypotl}};

// Each is also tried negated.
static const double specials[] = {
    0,
    DBL_TRUE_MIN,
    DBL_MIN,
    0.5,
    1 - 0x1p-53,
    1,
    1 + 0x1p-52,
    2,
    2.5,
    3,
    TB_PI / 2,
    TB_PI,
    710,
    1024,
    1074,
    0x1p20,
    0x1p53 - 1,
    1e22,
    0x1.6ac5b262ca1ffp+849, // the double nearest to a multiple of pi/2
    DBL_MAX,
    HUGE_VAL,
    (double)NAN,
};

static double special(size_t index)
{
    return index % 2 ? -specials[index / 2] : specials[index / 2];
}

static void check(const char *name, double x, double y, double ours, long double exact)
{
    double rounded = (double)exact;
    bool sound;
    if (isnan(rounded)) {
        sound = isnan(ours);
    } else if (isinf(rounded) || exact == 0) {
        sound = ours == rounded && !signbit(ours) == !signbit(rounded);
    } else {
        bool subnormal = fabs(rounded) < DBL_MIN;
        long double ulp = ldexpl(1, (subnormal ? DBL_MIN_EXP - 1 : ilogbl(exact)) - 52);
        double error = (double)(fabsl((long double)ours - exact) / ulp);
        sound = error <= (subnormal ? subnormal_limit : normal_limit);
    }
    if (!sound) {
        fail_msg("%s(%a, %a) is %a, not %La", name, x, y, ours, exact);
    }
}

static void check_unary(const unary *f, double x)
{
    check(f->name, x, 0, f->ours(x), f->exact((long double)x));
}

static void check_binary(const binary *f, double x, double y)
{
    check(f->name, x, y, f->ours(x, y), f->exact((long double)x, (long double)y));
}

// In turn: from a range, of any size at all, of a moderate size, and close to 1.
static double draw(tb_random *stream, int turn, double low, double high)
{
    double unit = tb_random_between(stream, -1, 1);
    switch (turn % 4) {
    case 0: return tb_random_between(stream, low, high);
    case 1: return ldexp(unit, (int)tb_random_between(stream, -1074, 1025));
    case 2: return ldexp(unit, (int)tb_random_between(stream, -32, 32));
    default: return 1 + ldexp(unit, (int)tb_random_between(stream, -52, 0));
    }
}

TEST(functions_of_one_number_are_accurate)
{
    tb_random stream = tb_random_stream(1);
    for (const unary *f = unaries; f < unaries + TB_COUNT(unaries); f++) {
        for (int i = 0; i < DRAWS; i++) {
            check_unary(f, draw(&stream, i, f->low, f->high));
        }
    }
}

TEST(functions_of_two_numbers_are_accurate)
{
    tb_random stream = tb_random_stream(2);
    for (const binary *f = binaries; f < binaries + TB_COUNT(binaries); f++) {
        for (int i = 0; i < 4 * DRAWS; i++) {
            double x = draw(&stream, i, -10, 10);
            check_binary(f, x, draw(&stream, i / 4, -10, 10));
        }
    }
}

// A result near overflow magnifies the error of the logarithm 700 times.
TEST(powers_are_accurate_up_to_overflow)
{
    tb_random stream = tb_random_stream(3);
    for (int i = 0; i < DRAWS; i++) {
        double x = tb_random_between(&stream, 0.9, 1.1);
        check_binary(&binaries[0], x, tb_random_between(&stream, -750, 712) / tb_log(x));
    }
}

TEST(angles_near_quarter_turns_keep_their_digits)
{
    for (int quarters = 1; quarters < 2000000; quarters += 1 + quarters / 500) {
        for (const unary *f = unaries; f < unaries + 3; f++) {
            check_unary(f, quarters * (TB_PI / 2));
        }
    }
}

TEST(special_cases_are_those_of_c)
{
    for (size_t i = 0; i < 2 * TB_COUNT(specials); i++) {
        for (const unary *f = unaries; f < unaries + TB_COUNT(unaries); f++) {
            check_unary(f, special(i));
        }
        for (const binary *f = binaries; f < binaries + TB_COUNT(binaries); f++) {
            for (size_t j = 0; j < 2 * TB_COUNT(specials); j++) {
                check_binary(f, special(i), special(j));
            }
        }
    }
}

TEST(exact_results_are_exact)
{
    double power = 1;
    for (int n = 0; n <= 22; n++) {
        assert_near(tb_pow(10, n), power, 0);
        assert_near(tb_pow(10, -n), 1 / power, 0);
        assert_near(tb_log10(power), n, 0);
        assert_near(tb_log10(1 / power), -n, 0);
        power *= 10;
    }
    for (int n = -1074; n <= 1023; n++) {
        assert_near(tb_pow(2, n), ldexp(1, n), 0);
        assert_near(tb_exp2(n), ldexp(1, n), 0);
        assert_near(tb_log2(ldexp(1, n)), n, 0);
    }
    for (int whole = 1; whole <= 1000; whole++) {
        double n = whole;
        assert_near(tb_pow(-n, 3), -n * n * n, 0);
        assert_near(tb_pow(n / 7, 2), (n / 7) * (n / 7), 0);
        assert_near(tb_pow(n * n, 0.5), n, 0);
        assert_near(tb_pow(n * n, 1.5), n * n * n, 0);
        assert_near(tb_cbrt(n * n * n), n, 0);
        assert_near(tb_hypot(n * n - 1, 2 * n), n * n + 1, 0);
    }
    assert_near(tb_exp(0), 1, 0);
    assert_near(tb_log(tb_exp(1)), 1, 0);
    assert_near(4 * tb_atan(1), TB_PI, 0);
    assert_near(tb_acos(-1), TB_PI, 0);
}

static uint64_t mix(uint64_t hash, double value)
{
    uint64_t bits = 0;
    if (!isnan(value)) {
        memcpy(&bits, &value, sizeof bits);
    }
    hash = (hash ^ bits) * UINT64_C(0x100000001b3);
    return hash ^ hash >> 32;
}

// If this changes, so does the result hash of every stored trace.
TEST(the_bits_are_the_same_everywhere)
{
    tb_random stream = tb_random_stream(4);
    uint64_t hash = 0;
    for (int i = 0; i < DRAWS / 4; i++) {
        for (const unary *f = unaries; f < unaries + TB_COUNT(unaries); f++) {
            hash = mix(hash, f->ours(draw(&stream, i, f->low, f->high)));
        }
        for (const binary *f = binaries; f < binaries + TB_COUNT(binaries); f++) {
            double x = draw(&stream, i, -10, 10);
            hash = mix(hash, f->ours(x, draw(&stream, i / 4, -10, 10)));
        }
    }
    assert_int_equal(hash, UINT64_C(0x2aab4d1035e92df4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_of_one_number_are_accurate),
        cmocka_unit_test(functions_of_two_numbers_are_accurate),
        cmocka_unit_test(powers_are_accurate_up_to_overflow),
        cmocka_unit_test(angles_near_quarter_turns_keep_their_digits),
        cmocka_unit_test(special_cases_are_those_of_c),
        cmocka_unit_test(exact_results_are_exact),
        cmocka_unit_test(the_bits_are_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
