#include "analysis/query/selected.h"

static tb_selected *new_selected(tb_arena *arena, size_t width, size_t keys)
{
    tb_selected *self = TB_NEW(arena, tb_selected, 1);
    self->columns = TB_NEW(arena, const double *, width);
    self->cells = TB_NEW(arena, double, width *TB_BLOCK_ROWS);
    self->keys = TB_NEW(arena, double, keys *TB_BLOCK_ROWS);
    return self;
}

// Keeps the rows for which `where` holds. False if it is undecided for any.
static bool filter(tb_selected *self, const tb_expr *where)
{
    tb_block *block = &self->block;
    double room[TB_BLOCK_ROWS];
    const double *holds = tb_evaluate_block(where, block, room);
    size_t count = 0;
    for (size_t i = 0; i < block->count; i++) {
        if (isnan(holds[i])) {
            return false;
        }
        self->picks[count] = (uint16_t)i;
        count += holds[i] != 0;
    }
    if (count == block->count) {
        return true;
    }
    for (size_t k = 0; k < block->width; k++) {
        double *cells = self->cells + k * TB_BLOCK_ROWS;
        for (size_t i = 0; block->columns[k] && i < count; i++) {
            cells[i] = block->columns[k][self->picks[i]];
        }
        self->columns[k] = block->columns[k] ? cells : NULL;
    }
    block->count = count;
    block->columns = self->columns;
    block->picks = self->picks;
    return true;
}

static bool find_groups(tb_selected *self, tb_totals *totals)
{
    size_t count = self->block.count;
    size_t keys = totals->keys.count;
    for (size_t k = 0; k < keys; k++) {
        double room[TB_BLOCK_ROWS];
        const double *values = tb_evaluate_block(totals->keys.items[k], &self->block, room);
        for (size_t i = 0; i < count; i++) {
            self->keys[i * keys + k] = values[i];
        }
    }
    if (!tb_groups_place_all(&totals->groups, self->keys, count, self->groups, totals->error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) { // only now, since a new group may move the others
        self->extras[i] = tb_groups_at(&totals->groups, self->groups[i]).extra;
    }
    self->block.extras = self->extras;
    return true;
}

const tb_selected *tb_totals_next_block(tb_totals *totals)
{
    tb_rows *source = totals->source;
    tb_block block;
    if (totals->error->fault || !source->peek_block || !source->peek_block(source, &block)) {
        return NULL;
    }
    if (!totals->selected) {
        totals->selected = new_selected(totals->arena, block.width, totals->keys.count);
    }
    tb_selected *self = totals->selected;
    self->block = block;
    self->block.extra = totals->where_extra;
    if (totals->where && !filter(self, totals->where)) {
        return NULL;
    }
    source->skip_block(source, &block);
    if (totals->keys.count) {
        return find_groups(self, totals) ? self : NULL;
    }
    self->block.extra = totals->groups.count ? tb_groups_at(&totals->groups, 0).extra : NULL;
    return self;
}
