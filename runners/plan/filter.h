// A sweep's `where`: which combinations become runs.
#pragma once

#include "runners/plan/plan.h"

// Tries all `candidates`, fills in the plan's filter, and returns the number of runs; or -1 if the
// condition is NaN somewhere, which would drop a run unseen.
int64_t tb_filter_make(tb_plan *plan, const tb_expr *where, bool parts_repeats, int64_t candidates);

int64_t tb_filter_candidate(const tb_filter *filter, int64_t run);
