// Symmetric positive definite systems of six by six blocks, one row of blocks for each stone.
#pragma once

#include "cairn/world.h"

typedef double tb_cairn_six[6];

typedef struct {
    tb_cairn_six at[6];
} tb_cairn_block;

// The last stone is eliminated first, so stones in breadth-first order fill in few blocks, and a
// stack none.
typedef struct {
    int count;
    uint32_t links[TB_CAIRN_STONES]; // a bit for each earlier stone with a block in this row
    tb_cairn_block blocks[TB_CAIRN_STONES * (TB_CAIRN_STONES + 1) / 2];
} tb_cairn_system;

// The block of a row and a column that is no later. One that is new is set to zero.
tb_cairn_block *tb_cairn_system_block(tb_cairn_system *system, int row, int column);

// sum += factor a' b
static inline void tb_cairn_block_add_product(tb_cairn_block *restrict sum, const tb_cairn_block *a,
                                              const tb_cairn_block *b, double factor)
{
    for (int i = 0; i < 6; i++) {
        tb_cairn_six row = {0};
        for (int k = 0; k < 6; k++) {
#pragma omp simd
            for (int j = 0; j < 6; j++) {
                row[j] += a->at[k][i] * b->at[k][j];
            }
        }
#pragma omp simd
        for (int j = 0; j < 6; j++) {
            sum->at[i][j] += factor * row[j];
        }
    }
}

static inline double tb_cairn_six_dot(const tb_cairn_six a, const tb_cairn_six b)
{
    return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

// sum += factor m x
static inline void tb_cairn_block_apply(tb_cairn_six sum, const tb_cairn_block *m,
                                        const tb_cairn_six x, double factor)
{
    for (int i = 0; i < 6; i++) {
        sum[i] += factor * tb_cairn_six_dot(m->at[i], x);
    }
}

// sum += factor m' x
static inline void tb_cairn_block_apply_transposed(double *restrict sum, const tb_cairn_block *m,
                                                   const tb_cairn_six x, double factor)
{
    for (int k = 0; k < 6; k++) {
#pragma omp simd
        for (int j = 0; j < 6; j++) {
            sum[j] += factor * x[k] * m->at[k][j];
        }
    }
}

// Replaces the right-hand sides by the solution, by Cholesky's method. Uses up the system.
void tb_cairn_system_solve(tb_cairn_system *system, tb_cairn_six *x);
