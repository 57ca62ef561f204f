#include "analysis/query/aggregate.h"

// Welford's update, on distances from the first value so that a large mean costs no digits.
static void add_to_spread(tb_tally *tally, double value)
{
    if (tally->count == 1) {
        tally->spread.origin = value;
    }
    double distance = value - tally->spread.origin;
    double step = distance - tally->spread.mean;
    tally->spread.mean += step / (double)tally->count;
    tally->spread.squares += step * (distance - tally->spread.mean);
}

// Of equals, the earliest stays.
static void keep_least(tb_tally *tally, double value, double rank)
{
    if (tally->count == 1 || rank < tally->best.rank) {
        tally->best.rank = rank;
        tally->best.value = value;
    }
}

void tb_tally_add(tb_tally *tally, tb_aggregate_kind kind, double value, double rank)
{
    tally->count++;
    tally->unknown = tally->unknown || isnan(rank);
    switch (kind) {
    case TB_AGGREGATE_COUNT:
    case TB_AGGREGATE_MEDIAN: break;
    case TB_AGGREGATE_SUM:
    case TB_AGGREGATE_MEAN: tb_sum_add(&tally->sum, value); break;
    case TB_AGGREGATE_STD: add_to_spread(tally, value); break;
    case TB_AGGREGATE_MIN:
    case TB_AGGREGATE_ARGMIN: keep_least(tally, value, rank); break;
    case TB_AGGREGATE_MAX:
    case TB_AGGREGATE_ARGMAX: keep_least(tally, value, -rank); break;
    }
}

double tb_tally_result(const tb_tally *tally, tb_aggregate_kind kind)
{
    double count = (double)tally->count;
    double least_count = kind == TB_AGGREGATE_STD ? 2 : kind > TB_AGGREGATE_SUM;
    if (tally->unknown || count < least_count) {
        return (double)NAN;
    }
    switch (kind) {
    case TB_AGGREGATE_COUNT: return count;
    case TB_AGGREGATE_SUM: return tb_sum_value(tally->sum);
    case TB_AGGREGATE_MEAN: return tb_sum_value(tally->sum) / count;
    case TB_AGGREGATE_STD: return sqrt(tally->spread.squares / (count - 1));
    case TB_AGGREGATE_MEDIAN: return (double)NAN;
    default: return tally->best.value;
    }
}
