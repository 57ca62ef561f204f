// Taking blocks of the rows that a query selects, and finding their groups.
#pragma once

#include "analysis/query/block.h"
#include "analysis/query/totals.h"

// Valid until the next is taken.
struct tb_selected {
    tb_block block;
    size_t groups[TB_BLOCK_ROWS]; // of each row

    // What the block points to.
    uint16_t picks[TB_BLOCK_ROWS];
    const double *extras[TB_BLOCK_ROWS];
    const double **columns;
    double *cells, *keys;
};

// The selected rows of the source's next block, which may be none. NULL if the next rows are to be
// had from tb_totals_next.
const tb_selected *tb_totals_next_block(tb_totals *totals);
