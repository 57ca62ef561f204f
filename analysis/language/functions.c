#include "analysis/language/functions.h"

#include <math.h>
#include <string.h>

#include "core/field.h"
#include "core/maths.h"

// clang-format off
static double add(double a, double b) { return a + b; }
static double subtract(double a, double b) { return a - b; }
static double multiply(double a, double b) { return a * b; }
static double divide(double a, double b) { return a / b; }
static double less(double a, double b) { return a < b; }
static double at_most(double a, double b) { return a <= b; }
static double greater(double a, double b) { return a > b; }
static double at_least(double a, double b) { return a >= b; }
static double equal(double a, double b) { return a == b; }
static double unequal(double a, double b) { return a != b; }
static double negate(double x) { return -x; }
static double is_false(double x) { return x == 0; }
static double is_nan(double x) { return isnan(x) != 0; }
static double is_finite(double x) { return isfinite(x) != 0; }
static double is_infinite(double x) { return isinf(x) != 0; }
static double sign(double x) { return (x > 0) - (x < 0); }
// clang-format on

// NaN is "unknown": it decides `and` and `or` only when the other side does not.
static double both(double a, double b)
{
    return a == 0 || b == 0 ? 0 : isnan(a) || isnan(b) ? (double)NAN : 1;
}

static double either(double a, double b)
{
    return fabs(a) > 0 || fabs(b) > 0 ? 1 : isnan(a) || isnan(b) ? (double)NAN : 0;
}

static double choose(double condition, double a, double b)
{
    return isnan(condition) ? condition : condition != 0 ? a : b;
}

// Those taken from the C library are exact, and so the same everywhere.
static const tb_function functions[] = {
    {"+", TB_ALIKE, .two = add},
    {"-", TB_ALIKE, .two = subtract},
    {"*", TB_MULTIPLY, .two = multiply},
    {"/", TB_DIVIDE, .two = divide},
    {"^", TB_RAISE, .two = tb_pow},
    {"negate", TB_ALIKE, .one = negate},
    {"<", TB_ORDER, .two = less},
    {"<=", TB_ORDER, .two = at_most},
    {">", TB_ORDER, .two = greater},
    {">=", TB_ORDER, .two = at_least},
    {"==", TB_EQUALITY, .two = equal},
    {"!=", TB_EQUALITY, .two = unequal},
    {"and", TB_LOGIC, .two = both, .judges_nan = true},
    {"or", TB_LOGIC, .two = either, .judges_nan = true},
    {"not", TB_LOGIC, .one = is_false},
    {"if", TB_CHOOSE, .three = choose, .judges_nan = true},
    {"isnan", TB_TEST, .one = is_nan, .judges_nan = true},
    {"isfinite", TB_TEST, .one = is_finite, .judges_nan = true},
    {"isinf", TB_TEST, .one = is_infinite, .judges_nan = true},
    {"abs", TB_ALIKE, .one = fabs},
    {"fabs", TB_ALIKE, .one = fabs},
    {"floor", TB_ALIKE, .one = floor},
    {"ceil", TB_ALIKE, .one = ceil},
    {"round", TB_ALIKE, .one = round},
    {"trunc", TB_ALIKE, .one = trunc},
    {"rint", TB_ALIKE, .one = rint},
    {"fmin", TB_ALIKE, .two = fmin},
    {"fmax", TB_ALIKE, .two = fmax},
    {"fmod", TB_ALIKE, .two = fmod},
    {"fdim", TB_ALIKE, .two = fdim},
    {"remainder", TB_ALIKE, .two = remainder},
    {"hypot", TB_ALIKE, .two = tb_hypot},
    {"copysign", TB_SIGN_OF, .two = copysign},
    {"sign", TB_RAISE, .one = sign, .power = 0},
    {"pow", TB_RAISE, .two = tb_pow},
    {"sqrt", TB_RAISE, .one = sqrt, .power = 0.5},
    {"cbrt", TB_RAISE, .one = tb_cbrt, .power = 1.0 / 3},
    {"sin", TB_OF_ANGLE, .one = tb_sin},
    {"cos", TB_OF_ANGLE, .one = tb_cos},
    {"tan", TB_OF_ANGLE, .one = tb_tan},
    {"asin", TB_TO_ANGLE, .one = tb_asin},
    {"acos", TB_TO_ANGLE, .one = tb_acos},
    {"atan", TB_TO_ANGLE, .one = tb_atan},
    {"atan2", TB_TO_ANGLE, .two = tb_atan2},
    {"exp", TB_PURE, .one = tb_exp},
    {"exp2", TB_PURE, .one = tb_exp2},
    {"expm1", TB_PURE, .one = tb_expm1},
    {"log", TB_PURE, .one = tb_log},
    {"log2", TB_PURE, .one = tb_log2},
    {"log10", TB_PURE, .one = tb_log10},
    {"log1p", TB_PURE, .one = tb_log1p},
    {"sinh", TB_PURE, .one = tb_sinh},
    {"cosh", TB_PURE, .one = tb_cosh},
    {"tanh", TB_PURE, .one = tb_tanh},
    {"asinh", TB_PURE, .one = tb_asinh},
    {"acosh", TB_PURE, .one = tb_acosh},
    {"atanh", TB_PURE, .one = tb_atanh},
    {"erf", TB_PURE, .one = tb_erf},
    {"erfc", TB_PURE, .one = tb_erfc},
};

const tb_function *tb_function_find(const char *name)
{
    for (size_t i = 0; i < TB_COUNT(functions); i++) {
        if (strcmp(functions[i].name, name) == 0) {
            return &functions[i];
        }
    }
    return NULL;
}

int tb_function_arity(const tb_function *function)
{
    return function->one ? 1 : function->two ? 2 : 3;
}

void tb_function_names(tb_arena *arena, tb_words *names)
{
    for (size_t i = 0; i < TB_COUNT(functions); i++) {
        if (functions[i].name[0] >= 'a') {
            *TB_APPEND(arena, *names) = functions[i].name;
        }
    }
}
