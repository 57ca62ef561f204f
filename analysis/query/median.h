// Exact medians of many groups of values, in memory that does not grow with the number of values.
//
// While the values are too many to hold, each pass over them narrows the range in which each median
// lies, by a histogram of their leading bits. The last pass gathers what is left in those ranges.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tb_medians tb_medians;

// It holds about `room` values at once, beside a few for each group. NULL when memory runs out.
tb_medians *tb_medians_create(size_t groups, size_t room);
void tb_medians_destroy(tb_medians *medians); // takes NULL

// Says, before the first pass, how many values a group has. None may be NaN.
void tb_medians_expect(tb_medians *medians, size_t group, int64_t count);

// Ends one pass and, if another is needed, returns true. In each, every value is added.
bool tb_medians_next_pass(tb_medians *medians);
void tb_medians_add(tb_medians *medians, size_t group, double value);

// NaN for a group of no values.
double tb_medians_result(const tb_medians *medians, size_t group);
