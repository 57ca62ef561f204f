// Running statistics of one component of a force that is sampled at every step. Start from zeros.
#pragma once

#include <stdint.h>

typedef struct {
    int64_t count;
    double mean;
    double squared_deviations;  // from the mean
    double squared_alternation; // see tb_flow_history_alternation
    double last, before_last;
} tb_flow_history;

void tb_flow_history_add(tb_flow_history *history, double sample);

// The root mean square about the mean.
double tb_flow_history_rms(const tb_flow_history *history);

// The rms of the part that changes sign at every step, or NaN with fewer than three samples. It is
// a quarter of the second difference, which passes a period of n steps by a factor of sin²(π/n):
// wholly at 2 steps, and by 10⁻⁵ at the 1000 of a wake.
double tb_flow_history_alternation(const tb_flow_history *history);
