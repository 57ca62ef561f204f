// Aggregates: one number from many rows, taken a row at a time.
#pragma once

#include <stdint.h>

#include "analysis/language/expr.h"
#include "analysis/sum.h"

typedef enum {
    TB_AGGREGATE_COUNT,
    TB_AGGREGATE_SUM,
    TB_AGGREGATE_MEAN,
    TB_AGGREGATE_STD,
    TB_AGGREGATE_MEDIAN,
    TB_AGGREGATE_MIN,
    TB_AGGREGATE_MAX,
    TB_AGGREGATE_ARGMIN,
    TB_AGGREGATE_ARGMAX,
} tb_aggregate_kind;

typedef struct {
    tb_aggregate_kind kind;
    const tb_expr *value;
    const tb_expr *rank;      // what is least or greatest, in argmin and argmax; otherwise NULL
    const tb_expr *condition; // or NULL
    int level;                // 0, or one more than that of any aggregate inside it
} tb_aggregate;

typedef TB_LIST(tb_aggregate) tb_aggregates;

// An aggregate under way. Zero is one of no rows.
typedef struct {
    int64_t count;
    bool unknown; // a NaN has come in
    union {
        tb_sum sum;
        struct {
            double origin, mean, squares; // of the distances from the first value
        } spread;
        struct {
            double rank, value;
        } best;
    };
} tb_tally;

// `rank` is the value itself, except in argmin and argmax.
void tb_tally_add(tb_tally *tally, tb_aggregate_kind kind, double value, double rank);
// A median is only counted here, and gives NaN: see median.h.
double tb_tally_result(const tb_tally *tally, tb_aggregate_kind kind);
