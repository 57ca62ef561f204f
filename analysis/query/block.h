// Blocks: rows side by side, a column at a time, so that an expression is walked once for all of
// them. They give the very numbers that rows do, several times faster. Only sound rows travel in
// them; whatever needs explaining goes a row at a time.
#pragma once

#include <stdint.h>

#include "analysis/language/expr.h"

enum { TB_BLOCK_ROWS = 256 };

typedef struct tb_block {
    size_t count, width;
    const double *const *columns; // NULL for one that nobody reads
    int64_t first_run;
    const uint16_t *picks;       // each row's run, counted from that; NULL if none is left out
    const double *const *extras; // each row's `extra` values; NULL if they all have `extra`
    const double *extra;
} tb_block;

static inline int64_t tb_block_run(const tb_block *block, size_t row)
{
    return block->first_run + (int64_t)(block->picks ? block->picks[row] : row);
}

// The value for each row: in `room`, or in a column of the block.
const double *tb_evaluate_block(const tb_expr *expr, const tb_block *block, double *room);
