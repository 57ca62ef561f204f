#include "flow/history.h"

#include <math.h>

void tb_flow_history_add(tb_flow_history *history, double sample)
{
    // Welford's update, which stays accurate when the mean is far larger than the spread.
    double deviation = sample - history->mean;
    history->count++;
    history->mean += deviation / (double)history->count;
    history->squared_deviations += deviation * (sample - history->mean);

    if (history->count >= 3) {
        double alternation = (sample - 2 * history->last + history->before_last) / 4;
        history->squared_alternation += alternation * alternation;
    }
    history->before_last = history->last;
    history->last = sample;
}

double tb_flow_history_rms(const tb_flow_history *history)
{
    return sqrt(history->squared_deviations / (double)history->count);
}

double tb_flow_history_alternation(const tb_flow_history *history)
{
    if (history->count < 3) {
        return (double)NAN;
    }
    return sqrt(history->squared_alternation / (double)(history->count - 2));
}
