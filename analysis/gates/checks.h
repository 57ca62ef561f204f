// The three things that are judged. Each returns false, with the cause in the hearing's error, if
// the trace cannot answer.
#pragma once

#include "analysis/compiled.h"
#include "analysis/gates/verdict.h"

// That every run has been made, and has ended well.
bool tb_check_runs(tb_hearing *hearing, tb_verdict *verdict);

bool tb_check_gate(tb_hearing *hearing, const tb_gate *gate, tb_verdict *verdict);

// The verdicts on the cells of one published column, and one that stands for them all.
typedef struct {
    tb_verdict overall;
    tb_verdicts cells;
} tb_column_verdict;

typedef TB_LIST(tb_column_verdict) tb_column_verdicts;

// Adds a verdict for each column that has published values.
bool tb_check_published(tb_hearing *hearing, const tb_table *table, tb_column_verdicts *columns);
