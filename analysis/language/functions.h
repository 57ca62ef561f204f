// The operators and functions of the expression language.
#pragma once

#include <math.h>

#include "core/arena.h"

// How the types of the arguments must agree, and what type comes of them.
typedef enum {
    TB_ALIKE,    // like dimensions in, and that dimension out
    TB_ORDER,    // like dimensions in, a condition out
    TB_EQUALITY, // the same, and text too
    TB_LOGIC,    // conditions in and out
    TB_TEST,     // any number in, a condition out
    TB_MULTIPLY,
    TB_DIVIDE,
    TB_RAISE,    // to the second argument, or else to the function's `power`
    TB_PURE,     // pure numbers in and out
    TB_OF_ANGLE, // an angle in, a pure number out
    TB_TO_ANGLE, // a pure number or two like dimensions in, an angle out
    TB_SIGN_OF,  // the first argument's type, whatever the second's
    TB_CHOOSE,   // if
} tb_typing;

typedef struct {
    const char *name;
    tb_typing typing;
    double (*one)(double); // whichever of these three is set gives the number of arguments
    double (*two)(double, double);
    double (*three)(double, double, double);
    double power;
    bool judges_nan; // otherwise a NaN argument gives NaN, so that none is ever hidden from a gate
} tb_function;

static inline double tb_function_apply(const tb_function *function, const double x[3])
{
    if (!function->judges_nan && (isnan(x[0]) || isnan(x[1]))) {
        return (double)NAN;
    }
    return function->two   ? function->two(x[0], x[1])
           : function->one ? function->one(x[0])
                           : function->three(x[0], x[1], x[2]);
}

const tb_function *tb_function_find(const char *name);
int tb_function_arity(const tb_function *function);
void tb_function_names(tb_arena *arena, tb_words *names);
