// Judging the runs, and judging a gate. Each returns false, with the cause in the hearing's error,
// if the trace cannot answer.
#pragma once

#include "analysis/gates/verdict.h"

// That every run has been made, and has ended well.
bool tb_check_runs(tb_hearing *hearing, tb_verdict *verdict);

bool tb_check_gate(tb_hearing *hearing, const tb_gate *gate, tb_verdict *verdict);
