#include "runners/plan/filter.h"

#include "runners/plan/point.h"

enum { BLOCK_WORDS = 16, BLOCK_BITS = 64 * BLOCK_WORDS };

int64_t tb_filter_make(tb_plan *plan, const tb_expr *where, bool parts_repeats, int64_t candidates)
{
    tb_arena *arena = plan->scenario->arena;
    tb_filter filter = {.group =
                            parts_repeats ? 1 : plan->factors.items[plan->factors.count - 1].count};
    int64_t groups = candidates / filter.group;
    filter.blocks = (size_t)(groups + BLOCK_BITS - 1) / BLOCK_BITS;
    filter.bits = TB_NEW(arena, uint64_t, filter.blocks * BLOCK_WORDS);
    filter.before = TB_NEW(arena, int64_t, filter.blocks);

    tb_point point = tb_point_make(arena, plan);
    int64_t kept = 0;
    for (int64_t i = 0; i < groups; i++) {
        if (i % BLOCK_BITS == 0) {
            filter.before[i / BLOCK_BITS] = kept;
        }
        tb_point_move_to_candidate(&point, i * filter.group);
        double verdict = tb_evaluate(where, point.row, NULL);
        if (isnan(verdict)) {
            return -1;
        }
        filter.bits[i / 64] |= (uint64_t)(verdict != 0) << i % 64;
        kept += verdict != 0;
    }
    plan->filter = filter;
    return kept * filter.group;
}

int64_t tb_filter_candidate(const tb_filter *filter, int64_t run)
{
    if (!filter->bits) {
        return run;
    }
    int64_t rank = run / filter->group;
    size_t block = 0;
    for (size_t end = filter->blocks; end - block > 1;) {
        size_t middle = block + (end - block) / 2;
        *(filter->before[middle] <= rank ? &block : &end) = middle;
    }
    rank -= filter->before[block];
    const uint64_t *word = filter->bits + block * BLOCK_WORDS;
    for (; __builtin_popcountll(*word) <= rank; word++) {
        rank -= __builtin_popcountll(*word);
    }
    uint64_t bits = *word;
    for (; rank > 0; rank--) {
        bits &= bits - 1;
    }
    return ((word - filter->bits) * 64 + __builtin_ctzll(bits)) * filter->group +
           run % filter->group;
}
