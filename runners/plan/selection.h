// Which of a plan's runs one command makes: all, one, or a shard.
#pragma once

#include "runners/plan/plan.h"

enum { TB_MOST_SHARDS = 100000 };

typedef struct {
    tb_selection what;
    int64_t *listed; // the runs, in order, when no rule gives them
} tb_chosen_runs;

// `what` needs no count of runs. Shards are balanced by the estimated cost of their runs.
tb_chosen_runs tb_choose_runs(tb_arena *arena, const tb_plan *plan, tb_selection what);

// The chosen run at `index`, from 0. They rise with it.
int64_t tb_chosen_run(const tb_chosen_runs *chosen, int64_t index);
// The index of the first chosen run that is `run` or later; their count if there is none.
int64_t tb_chosen_index(const tb_chosen_runs *chosen, int64_t run);
