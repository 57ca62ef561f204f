#include "analysis/query/summary.h"

#include <string.h>

#include "analysis/query/query.h"

enum {
    AGGREGATE_KINDS = TB_AGGREGATE_ARGMAX + 1,
    LONGEST_AGGREGATE_NAME = 100, // bytes; it is only for messages
};

// By tb_aggregate_kind, and then by tb_reduction_kind.
static const char *const names[] = {"count",  "sum",     "mean",   "std",   "median", "min",
                                    "max",    "argmin",  "argmax", "first", "last",   "peak",
                                    "trough", "average", "at",     "drift", "rise"};

const tb_words tb_summary_names = {.items = (const char **)names, .count = TB_COUNT(names)};

static const char *call_spelling(tb_arena *arena, const char *name, const tb_expr *const parts[3])
{
    tb_words spellings = {0};
    for (int i = 0; i < 3; i++) {
        if (parts[i]) {
            *TB_APPEND(arena, spellings) = tb_expr_spelling(arena, parts[i]);
        }
    }
    return tb_arena_format(arena, "%s(%s)", name, tb_words_join(arena, &spellings, ", "));
}

static bool bind_arguments(tb_scope *scope, const tb_syntax *call, const tb_expr *arguments[3])
{
    bool sound = true;
    for (int i = 0; i < call->count && i < 3; i++) {
        arguments[i] = tb_bind(scope, call->arguments[i]);
        sound = sound && arguments[i];
    }
    return sound;
}

static bool check_number(tb_scope *scope, const tb_syntax *call, int index, const tb_expr *expr)
{
    return expr->type.kind != TB_WORD ||
           tb_mistake_at(scope->mistakes, call->arguments[index]->place,
                         "'%s' needs a number here, but this is text", call->name);
}

static bool check_condition(tb_scope *scope, const tb_syntax *call, const tb_aggregate *aggregate)
{
    const tb_expr *condition = aggregate->condition;
    if (aggregate->kind == TB_AGGREGATE_COUNT && !condition && aggregate->value->type.condition) {
        return tb_mistake_at(scope->mistakes, call->place,
                             "count(x) counts every run, whatever x is; to count those where a "
                             "condition holds, write count(run, condition)");
    }
    if (!condition || condition->type.condition) {
        return true;
    }
    bool pair = aggregate->kind == TB_AGGREGATE_MIN || aggregate->kind == TB_AGGREGATE_MAX;
    return tb_mistake_at(
        scope->mistakes, call->arguments[call->count - 1]->place,
        "'%s' is taken over runs, and this argument must be a condition that selects them%s",
        call->name,
        pair ? tb_arena_format(scope->arena, "; for a pair of values, write f%s(a, b)", call->name)
             : "");
}

// The least level of an aggregate that holds `expr`.
static int level_above(const tb_query_scope *self, const tb_expr *expr)
{
    if (!expr || !expr->uses_extra) {
        return 0;
    }
    if (expr->kind == TB_IN_EXTRA && expr->index >= self->first_aggregate) {
        return self->aggregates->items[expr->index - self->first_aggregate].level + 1;
    }
    int level = 0;
    for (int i = 0; i < expr->count; i++) {
        int inner = level_above(self, expr->arguments[i]);
        level = inner > level ? inner : level;
    }
    return level;
}

static size_t place_aggregate(tb_query_scope *self, tb_aggregate wanted)
{
    for (size_t i = 0; i < self->aggregates->count; i++) {
        const tb_aggregate *known = &self->aggregates->items[i];
        if (known->kind == wanted.kind && tb_expr_equal(known->value, wanted.value) &&
            tb_expr_equal(known->rank, wanted.rank) &&
            tb_expr_equal(known->condition, wanted.condition)) {
            return i;
        }
    }
    const tb_expr *const parts[] = {wanted.value, wanted.rank, wanted.condition};
    for (size_t i = 0; i < TB_COUNT(parts); i++) {
        int level = level_above(self, parts[i]);
        wanted.level = level > wanted.level ? level : wanted.level;
    }
    *TB_APPEND(self->scope.arena, *self->aggregates) = wanted;
    return self->aggregates->count - 1;
}

static const tb_expr *bind_aggregate(tb_query_scope *self, const tb_syntax *call,
                                     tb_aggregate_kind kind)
{
    tb_scope *scope = &self->scope;
    if (!self->aggregates) {
        tb_mistake_at(scope->mistakes, call->place,
                      "'%s' is taken over runs, so it cannot stand in %s", call->name,
                      self->in_reduction
                          ? "a reduction; fmin(a, b) and fmax(a, b) are for pairs of values"
                          : "`by`");
        return NULL;
    }
    bool ranked = kind == TB_AGGREGATE_ARGMIN || kind == TB_AGGREGATE_ARGMAX;
    int needed = ranked ? 2 : 1;
    const char *usage = tb_arena_format(scope->arena, "(%s) or %s(%s, condition)",
                                        ranked ? "x, y" : "x", call->name, ranked ? "x, y" : "x");
    const tb_expr *arguments[3] = {0};
    if (!tb_check_arity(scope, call, needed, needed + 1, usage) ||
        !bind_arguments(scope, call, arguments) || !arguments[0] || !arguments[needed - 1]) {
        return NULL;
    }
    tb_aggregate aggregate = {.kind = kind,
                              .value = arguments[0],
                              .rank = ranked ? arguments[1] : NULL,
                              .condition = arguments[needed]};
    if (!check_condition(scope, call, &aggregate) ||
        (kind != TB_AGGREGATE_COUNT &&
         !check_number(scope, call, needed - 1, arguments[needed - 1]))) {
        return NULL;
    }
    tb_type type = kind == TB_AGGREGATE_COUNT ? tb_type_pure() : aggregate.value->type;
    type.condition = type.condition && kind >= TB_AGGREGATE_MIN;
    const char *name = call_spelling(scope->arena, call->name, arguments);
    if (strlen(name) > LONGEST_AGGREGATE_NAME) {
        name = tb_arena_format(scope->arena, "%s(...)", call->name);
    }
    return tb_expr_in_extra(scope->arena, self->first_aggregate + place_aggregate(self, aggregate),
                            name, type);
}

static bool check_times(tb_query_scope *self, const tb_syntax *call, const tb_expr *arguments[3])
{
    tb_scope *scope = &self->scope;
    tb_type time = tb_column_type(scope->arena, &self->vocabulary->series.items[0]);
    for (int i = 1; i < 3 && arguments[i]; i++) {
        tb_place place = call->arguments[i]->place;
        if (arguments[i]->uses_extra) {
            return tb_mistake_at(scope->mistakes, place, "this time cannot depend on a series");
        }
        if (!tb_check_fit(scope, arguments[i], place, &time, "a time")) {
            return false;
        }
    }
    bool fixed = arguments[1] && arguments[2] && !arguments[1]->uses_row && !arguments[2]->uses_row;
    return !fixed || arguments[1]->value <= arguments[2]->value ||
           tb_mistake_at(scope->mistakes, call->arguments[2]->place,
                         "this window ends before it begins");
}

// Its index in a run's row.
static size_t place_reduction(tb_vocabulary *words, const tb_reduction *wanted)
{
    size_t stored = tb_columns_find(&words->columns, wanted->column.name);
    if (stored != TB_NOT_FOUND && words->columns.items[stored].role == TB_ROLE_REDUCTION) {
        return stored;
    }
    size_t i = 0;
    while (i < words->reductions.count &&
           strcmp(words->reductions.items[i].column.name, wanted->column.name) != 0) {
        i++;
    }
    if (i == words->reductions.count) {
        *TB_APPEND(words->arena, words->reductions) = *wanted;
    }
    return words->columns.count + i;
}

static bool check_reduction_call(tb_query_scope *self, const tb_syntax *call,
                                 tb_reduction_kind kind)
{
    tb_scope *scope = &self->scope;
    if (self->in_reduction || self->from) {
        return tb_mistake_at(scope->mistakes, call->place,
                             "'%s' reduces the series of a run, so it cannot %s", call->name,
                             self->from ? tb_arena_format(scope->arena, "be used on the rows of %s",
                                                          self->from->name)
                                        : "stand in another reduction");
    }
    int count = kind == TB_AT ? 2 : call->count == 3 ? 3 : 1;
    return tb_check_arity(
        scope, call, count, count,
        kind == TB_AT
            ? "(series, time)"
            : tb_arena_format(scope->arena, "(series) or %s(series, from, to)", call->name));
}

static const tb_expr *bind_reduction(tb_query_scope *self, const tb_syntax *call,
                                     tb_reduction_kind kind)
{
    tb_scope *scope = &self->scope;
    if (!check_reduction_call(self, call, kind)) {
        return NULL;
    }
    tb_scope *inner = tb_sample_scope(self->vocabulary, scope->mistakes);
    inner->depth = scope->depth;
    const tb_expr *arguments[3] = {0};
    if (!bind_arguments(inner, call, arguments) || !arguments[0]) {
        return NULL;
    }
    if (!arguments[0]->uses_extra) {
        tb_mistake_at(scope->mistakes, call->arguments[0]->place,
                      "'%s' reduces a series, but this names none; write series.NAME", call->name);
        return NULL;
    }
    bool picks_a_sample = kind == TB_FIRST || kind == TB_LAST || kind == TB_AT;
    if (!(picks_a_sample || check_number(scope, call, 0, arguments[0])) ||
        !check_times(self, call, arguments)) {
        return NULL;
    }
    tb_reduction reduction = {
        .kind = kind,
        .value = arguments[0],
        .from = arguments[1],
        .to = arguments[kind == TB_AT ? 1 : 2],
        .column = {.name = call_spelling(scope->arena, call->name, arguments),
                   .about = "a reduction of a series, taken at every step",
                   .role = TB_ROLE_REDUCTION},
    };
    tb_type type = reduction.value->type;
    type.condition = type.condition && (picks_a_sample || kind == TB_PEAK || kind == TB_TROUGH);
    tb_column_set_type(scope->arena, &reduction.column, &type);
    return tb_expr_in_row(scope->arena, place_reduction(self->vocabulary, &reduction),
                          reduction.column.name, type);
}

const tb_expr *tb_bind_summary(tb_query_scope *scope, const tb_syntax *call)
{
    size_t index = 0;
    while (index + 1 < TB_COUNT(names) && strcmp(names[index], call->name) != 0) {
        index++;
    }
    return index < AGGREGATE_KINDS
               ? bind_aggregate(scope, call, (tb_aggregate_kind)index)
               : bind_reduction(scope, call, (tb_reduction_kind)(index - AGGREGATE_KINDS));
}
