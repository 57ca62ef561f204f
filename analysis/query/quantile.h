// Exact quantiles of many groups of values, in memory that does not grow with the number of values.
//
// While the values are too many to hold, each pass over them narrows the range in which each
// quantile lies, by a histogram of their leading bits. The last pass gathers what is left in those
// ranges.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tb_quantiles tb_quantiles;

// Of n values in order, counted from 0, it finds the one at share x (n - 1), interpolating
// linearly. It holds about `room` values at once, beside a few for each group. NULL when memory
// runs out.
tb_quantiles *tb_quantiles_create(double share, size_t groups, size_t room);
void tb_quantiles_destroy(tb_quantiles *quantiles); // takes NULL

// Says, before the first pass, how many values a group has. None may be NaN.
void tb_quantiles_expect(tb_quantiles *quantiles, size_t group, int64_t count);

// Ends one pass and, if another is needed, returns true. In each, every value is added.
bool tb_quantiles_next_pass(tb_quantiles *quantiles);
void tb_quantiles_add(tb_quantiles *quantiles, size_t group, double value);

// NaN for a group of no values.
double tb_quantiles_result(const tb_quantiles *quantiles, size_t group);
