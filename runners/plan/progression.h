// The values of a range. They are worked out in decimal and rounded once, so that the third step
// of 0.1 is 0.3, to the bit.
#pragma once

#include <stdint.h>

#include "analysis/language/syntax.h"

typedef struct {
    int64_t count;
    double first, last; // in SI
    bool geometric;
    // When `decimal`, value i is (start + i stride) x 10^exponent / divisor, then x times / over.
    bool decimal;
    int64_t start, stride, divisor;
    int exponent;
    double times, over;
} tb_progression;

// How many values there are from `from` to `to`, which is included when a step reaches it. Less
// than 1 if the step leads away.
double tb_count_steps(double from, double to, double step);

// The count must be from 1 to 2^53.
tb_progression tb_progression_by_step(tb_literal from, tb_literal to, tb_literal step);
tb_progression tb_progression_by_count(tb_literal from, tb_literal to, int64_t count);
// `from` and `to` have one sign.
tb_progression tb_progression_by_ratio(double from, double to, int64_t count);

double tb_progression_at(const tb_progression *progression, int64_t index);
