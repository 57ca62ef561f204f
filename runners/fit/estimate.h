// What a fit has found, how well the data pin it down, and what the user should be wary of.
#pragma once

#include "runners/fit/solve.h"

typedef struct {
    size_t runs, count; // of residuals
    double rms, greatest;
} tb_misfit;

typedef struct {
    const tb_plan *plan;
    size_t names;
    double values[TB_MOST_TRIALS];
    double
        errors[TB_MOST_TRIALS]; // infinite where the data leave one free, and NaN if none are spare
    double correlations[TB_MOST_TRIALS][TB_MOST_TRIALS];
    bool on_bound[TB_MOST_TRIALS];
    tb_misfit fitted, held_out;
    const char *unit; // of the residuals, or NULL if they differ
    tb_words warnings;
    int iterations;
    int64_t runs_made;
    bool converged;
} tb_estimate;

// Also makes the runs that were held out. False if memory runs out.
bool tb_estimate_make(tb_estimate *estimate, tb_fit_problem *problem, const tb_solution *solution);

const tb_column *tb_estimate_column(const tb_estimate *estimate, size_t name);
