#include "cairn/blocks.h"

static tb_cairn_block *block_at(tb_cairn_system *system, int row, int column)
{
    return &system->blocks[row * (row + 1) / 2 + column];
}

tb_cairn_block *tb_cairn_system_block(tb_cairn_system *system, int row, int column)
{
    tb_cairn_block *block = block_at(system, row, column);
    if (column < row && !(system->links[row] >> column & 1)) {
        system->links[row] |= UINT32_C(1) << column;
        *block = (tb_cairn_block){0};
    }
    return block;
}

// Leaves L in the lower triangle, with its diagonal inverted.
static void factorise(tb_cairn_block *d)
{
#pragma GCC unroll 6
    for (int j = 0; j < 6; j++) {
        d->at[j][j] = 1 / sqrt(d->at[j][j]);
#pragma GCC unroll 6
        for (int i = j + 1; i < 6; i++) {
            d->at[i][j] *= d->at[j][j];
#pragma GCC unroll 6
            for (int k = j + 1; k <= i; k++) {
                d->at[i][k] -= d->at[i][j] * d->at[k][j];
            }
        }
    }
}

// Multiplies six rows of `width` numbers by the inverse of L.
static inline void substitute_forward(const tb_cairn_block *l, double *restrict rows, int width)
{
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
#pragma GCC unroll 6
        for (int k = 0; k < i; k++) {
            for (int j = 0; j < width; j++) {
                rows[i * width + j] -= l->at[i][k] * rows[k * width + j];
            }
        }
        for (int j = 0; j < width; j++) {
            rows[i * width + j] *= l->at[i][i];
        }
    }
}

static void substitute_back(const tb_cairn_block *l, double *restrict x)
{
#pragma GCC unroll 6
    for (int i = 5; i >= 0; i--) {
        x[i] *= l->at[i][i];
#pragma GCC unroll 6
        for (int k = 0; k < i; k++) {
            x[k] -= l->at[i][k] * x[i];
        }
    }
}

static int lowest(uint32_t bits)
{
    return __builtin_ctz(bits);
}

void tb_cairn_system_solve(tb_cairn_system *system, tb_cairn_six *x)
{
    for (int k = system->count - 1; k >= 0; k--) {
        tb_cairn_block *pivot = block_at(system, k, k);
        factorise(pivot);
        substitute_forward(pivot, x[k], 1);
        for (uint32_t rows = system->links[k]; rows; rows &= rows - 1) {
            int i = lowest(rows);
            tb_cairn_block *w = block_at(system, k, i);
            substitute_forward(pivot, (double *)w, 6);
            tb_cairn_block_apply_transposed(x[i], w, x[k], -1);
            tb_cairn_block_add_product(block_at(system, i, i), w, w, -1, true);
            uint32_t before_i = (UINT32_C(1) << i) - 1;
            for (uint32_t columns = system->links[k] & before_i; columns; columns &= columns - 1) {
                int j = lowest(columns);
                tb_cairn_block_add_product(tb_cairn_system_block(system, i, j), w,
                                           block_at(system, k, j), -1, false);
            }
        }
    }
    for (int k = 0; k < system->count; k++) {
        for (uint32_t rows = system->links[k]; rows; rows &= rows - 1) {
            tb_cairn_block_apply(x[k], block_at(system, k, lowest(rows)), x[lowest(rows)], -1);
        }
        substitute_back(block_at(system, k, k), x[k]);
    }
}
