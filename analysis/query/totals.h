// The rows that a query selects, and the aggregates of their groups. These take one pass over the
// rows for each level of nesting, and one or more for each quantile.
#pragma once

#include "analysis/query/groups.h"

typedef struct tb_selected tb_selected;

typedef struct {
    tb_arena *arena;
    tb_rows *source;
    const tb_expr *where; // or NULL
    const double *where_extra;
    tb_exprs keys;
    tb_aggregates aggregates;
    tb_error *error; // once this holds a fault, no more rows come

    tb_groups groups;
    double *row_keys;      // room for one row's, and never NULL
    tb_selected *selected; // room for a block, once one has come
} tb_totals;

// The next row that is selected or undecided.
bool tb_totals_next(tb_totals *totals, tb_row *row);

// Finds the groups, and works out their aggregates. Without keys there is always one group. An
// undecided row makes all the aggregates of its group NaN.
void tb_totals_compute(tb_totals *totals);

// The index of a row's group; TB_NOT_FOUND after a fault.
size_t tb_totals_group(tb_totals *totals, const tb_row *row);
