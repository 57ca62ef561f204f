#include "analysis/query/totals.h"

#include "analysis/query/quantile.h"

enum { QUANTILE_ROOM = 1 << 22 }; // values, which is 32 MB

bool tb_totals_next(tb_totals *totals, tb_row *row)
{
    while (!totals->error->fault && totals->source->next(totals->source, row)) {
        double selected =
            totals->where ? tb_evaluate(totals->where, row->values, totals->where_extra) : 1;
        if (selected == 0) {
            continue;
        }
        if (row->gap) {
            *totals->error = *row->gap;
            return false;
        }
        if (isnan(selected)) {
            row->undecided = true;
        }
        if (row->undecided && !row->origin.flaw) {
            row->origin.flaw = TB_UNDECIDED;
            row->origin.flawed_run = row->origin.run;
        }
        return true;
    }
    return false;
}

size_t tb_totals_group(tb_totals *totals, const tb_row *row)
{
    for (size_t i = 0; i < totals->keys.count; i++) {
        totals->row_keys[i] = tb_evaluate(totals->keys.items[i], row->values, NULL);
    }
    return tb_groups_place(&totals->groups, totals->row_keys, totals->error);
}

static bool next_in_group(tb_totals *totals, tb_row *row, size_t *group)
{
    return tb_totals_next(totals, row) && (*group = tb_totals_group(totals, row)) != TB_NOT_FOUND;
}

// 1 if the row counts towards the aggregate, 0 if not, and NaN if that is unknown.
static double counts_towards(const tb_aggregate *aggregate, const tb_row *row, const double *extra)
{
    double counts =
        aggregate->condition ? tb_evaluate(aggregate->condition, row->values, extra) : 1;
    return counts != 0 && row->undecided ? (double)NAN : counts;
}

static void tally_row(tb_tally *tally, const tb_aggregate *aggregate, const tb_row *row,
                      const double *extra)
{
    double counts = counts_towards(aggregate, row, extra);
    if (isnan(counts)) {
        tally->unknown = true;
    } else if (counts != 0) {
        double value = tb_evaluate(aggregate->value, row->values, extra);
        double rank = aggregate->rank ? tb_evaluate(aggregate->rank, row->values, extra) : value;
        tb_tally_add(tally, aggregate->kind, &value, &rank, 1);
    }
}

static void join_origin(tb_origin *group, const tb_origin *member)
{
    group->runs += member->runs;
    if (!group->flaw) {
        group->flaw = member->flaw;
        group->flawed_run = member->flawed_run;
    }
}

static tb_tally *tally_of(const tb_totals *totals, size_t group, size_t which)
{
    char *tally = tb_groups_at(&totals->groups, group).tallies;
    for (size_t i = 0; i < which; i++) {
        tally += tb_tally_size(totals->aggregates.items[i].kind);
    }
    return (tb_tally *)tally;
}

static void tally_level(tb_totals *totals, int level)
{
    tb_row row;
    size_t index;
    for (totals->source->rewind(totals->source); next_in_group(totals, &row, &index);) {
        tb_group group = tb_groups_at(&totals->groups, index);
        if (level == 0) {
            join_origin(group.origin, &row.origin);
        }
        for (size_t i = 0; i < totals->aggregates.count; i++) {
            if (totals->aggregates.items[i].level == level) {
                tally_row(tally_of(totals, index, i), &totals->aggregates.items[i], &row,
                          group.extra);
            }
        }
    }
}

static void find_quantiles(tb_totals *totals, size_t which)
{
    const tb_aggregate *aggregate = &totals->aggregates.items[which];
    size_t count = totals->groups.count;
    tb_quantiles *quantiles = tb_quantiles_create(aggregate->share, count, QUANTILE_ROOM);
    if (!quantiles) {
        tb_fail(totals->error, TB_SYSTEM_FAULT, "there is not enough memory to find a quantile");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const tb_tally *tally = tally_of(totals, i, which);
        tb_quantiles_expect(quantiles, i, tally->unknown ? 0 : tally->count);
    }
    while (tb_quantiles_next_pass(quantiles)) {
        tb_row row;
        size_t index;
        totals->source->rewind(totals->source);
        while (next_in_group(totals, &row, &index) && index < count) {
            const double *extra = tb_groups_at(&totals->groups, index).extra;
            if (counts_towards(aggregate, &row, extra) != 0) {
                tb_quantiles_add(quantiles, index,
                                 tb_evaluate(aggregate->value, row.values, extra));
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        tb_groups_at(&totals->groups, i).extra[totals->keys.count + which] =
            tb_quantiles_result(quantiles, i);
    }
    tb_quantiles_destroy(quantiles);
}

static void conclude(tb_totals *totals, size_t which)
{
    const tb_aggregate *aggregate = &totals->aggregates.items[which];
    if (aggregate->kind == TB_AGGREGATE_MEDIAN || aggregate->kind == TB_AGGREGATE_QUANTILE) {
        find_quantiles(totals, which);
        return;
    }
    for (size_t i = 0; i < totals->groups.count; i++) {
        tb_group group = tb_groups_at(&totals->groups, i);
        group.extra[totals->keys.count + which] =
            tb_tally_result(tally_of(totals, i, which), aggregate);
    }
}

void tb_totals_compute(tb_totals *totals)
{
    totals->groups = tb_groups_for(totals->keys.count, &totals->aggregates);
    if (totals->keys.count == 0) {
        tb_groups_place(&totals->groups, totals->row_keys, totals->error);
    }
    bool deeper = true;
    for (int level = 0; deeper; level++) {
        tally_level(totals, level);
        deeper = false;
        for (size_t i = 0; !totals->error->fault && i < totals->aggregates.count; i++) {
            if (totals->aggregates.items[i].level == level) {
                conclude(totals, i);
            }
            deeper = deeper || totals->aggregates.items[i].level > level;
        }
    }
}
