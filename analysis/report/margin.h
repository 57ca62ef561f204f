// A gate's margin: how far its value could move before the verdict changed.
#pragma once

#include "analysis/gates/verdict.h"

typedef struct {
    const char *text; // "0.02 m to spare" or "0.01 m outside"; "" for a condition or a NaN
    double used;      // the share of the tolerance, or of half the range, that is taken up; or NaN
} tb_margin;

// Of the run, group or published cell that has the least.
tb_margin tb_margin_of(tb_arena *arena, const tb_verdict *verdict);
