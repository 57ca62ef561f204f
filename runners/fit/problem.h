// What a fit minimises: the residuals of a plan's runs, as a function of the names that it varies.
#pragma once

#include "runners/engine/run.h"
#include "runners/fit/tracks.h"

typedef struct {
    int64_t run;
    const tb_measured_track *track; // or NULL
    size_t first, count;            // of its residuals, within its set
} tb_fit_case;

// The runs that are fitted to, or those that are held out.
typedef struct {
    TB_LIST(tb_fit_case) cases;
    size_t residuals;
} tb_case_set;

typedef struct {
    const tb_plan *plan;
    tb_case_set fitted, held_out;
    int threads;
    tb_run *runs; // one for each thread
    int64_t runs_made;
    bool track_outlasts_run;
} tb_fit_problem;

// Reads the tracks and parts the runs. False after a mistake. It lives in the scenario's arena.
bool tb_fit_problem_make(tb_fit_problem *problem, const tb_plan *plan, int threads,
                         tb_mistakes *mistakes);

// Makes a set's runs at each of `count` points, all in parallel. Points lie end to end, and so do
// their residuals, which are NaN for a run that does not end well. False if memory runs out.
bool tb_fit_evaluate(tb_fit_problem *problem, const tb_case_set *set, const double *points,
                     size_t count, double *residuals);
