// Printing the answer to a query, beside published values if it has any.
#pragma once

#include "analysis/format.h"
#include "analysis/gates/published.h"
#include "analysis/query/rows.h"

typedef struct {
    FILE *stream;
    tb_format format;
    const tb_columns *columns;
    const tb_published *published; // or NULL; left out of CSV and JSON
    int64_t most_rows;             // beside one for each published row; 0 for no limit
} tb_tabulation;

// Prints the rows and closes them. Sets `left_out` to the number beyond the limit.
bool tb_tabulate(const tb_tabulation *how, tb_rows *rows, int64_t *left_out, tb_error *error);
