// Comparing two outlines, of traces or baselines. The first is the reference.
#pragma once

#include "analysis/diff/findings.h"

// Set the sides, the rules, the stream and `quiet`. It prints what differs and a last line that
// sums up, and sets `same`. False if a trace cannot be read, or the two cannot be compared.
bool tb_diff(tb_comparison comparison, bool *same, tb_error *error);
