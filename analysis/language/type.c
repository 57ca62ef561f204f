#include "analysis/language/type.h"

#include <string.h>

// Units that only columns have.
static const char unstated_unit[] = "SI";
static const char percent_unit[] = "fraction";

tb_type tb_type_pure(void)
{
    return (tb_type){.kind = TB_SIZED};
}

tb_type tb_type_condition(void)
{
    return (tb_type){.kind = TB_SIZED, .condition = true};
}

tb_type tb_type_angle(void)
{
    return (tb_type){.kind = TB_SIZED, .dimension.power[TB_ANGLE] = 1};
}

tb_type tb_column_type(tb_arena *arena, const tb_column *column)
{
    if (column->type == TB_CHOICE) {
        return (tb_type){
            .kind = TB_WORD, .labels = column->labels, .closed = column->role != TB_ROLE_LET};
    }
    tb_type type = tb_type_pure();
    type.condition = column->type == TB_FLAG;
    type.percent = strcmp(column->unit, percent_unit) == 0;
    const char *text = column->unit + (column->unit[0] == '1');
    tb_unit unit;
    if (tb_unit_read(arena, text, &unit, &(tb_words){0}) == strlen(text)) {
        type.dimension = unit.dimension;
    } else if (!type.percent) {
        type.kind = TB_LOOSE;
    }
    return type;
}

void tb_column_set_type(tb_arena *arena, tb_column *column, const tb_type *type)
{
    column->type = type->kind == TB_WORD ? TB_CHOICE : type->condition ? TB_FLAG : TB_NUMBER;
    column->labels = type->labels;
    if (type->percent) {
        column->unit = percent_unit;
    } else if (type->kind == TB_SIZED || type->kind == TB_WORD) {
        tb_dimension dimension = type->dimension;
        if (type->angle_unsure && dimension.power[TB_LENGTH] != 0) {
            dimension.power[TB_ANGLE] = 0;
        }
        column->unit = tb_dimension_text(arena, dimension);
    } else {
        column->unit = unstated_unit;
    }
}

static bool same_power(double a, double b)
{
    return fabs(a - b) < 1e-9; // a cube root's thirds do not add up exactly
}

static bool same_dimension(const tb_type *a, const tb_type *b)
{
    for (int i = 0; i < TB_DIMENSION_COUNT; i++) {
        bool excused = i == TB_ANGLE && (a->angle_unsure || b->angle_unsure);
        if (!excused && !same_power(a->dimension.power[i], b->dimension.power[i])) {
            return false;
        }
    }
    return true;
}

bool tb_type_is_pure(const tb_type *type)
{
    tb_type pure = tb_type_pure();
    return type->kind == TB_SIZED ? same_dimension(type, &pure) : type->kind != TB_WORD;
}

bool tb_type_is_angle(const tb_type *type)
{
    tb_type angle = tb_type_angle();
    return type->kind == TB_SIZED && !type->angle_unsure && same_dimension(type, &angle);
}

bool tb_type_is_unitless(const tb_type *type)
{
    return type->kind <= TB_BARE && !type->in_radians;
}

static tb_labels all_labels(tb_arena *arena, tb_labels more, const tb_labels *fewer)
{
    for (size_t i = 0; more.items != fewer->items && i < fewer->count; i++) {
        tb_labels_add(arena, &more, fewer->items[i].text);
    }
    return more;
}

bool tb_type_unite(tb_arena *arena, const tb_type *a, const tb_type *b, tb_type *united)
{
    if ((a->kind == TB_WORD) != (b->kind == TB_WORD) ||
        (a->kind == TB_SIZED && b->kind == TB_SIZED && !same_dimension(a, b))) {
        return false;
    }
    tb_type result = b->kind > a->kind || (b->kind == a->kind && a->angle_unsure) ? *b : *a;
    result.in_radians = a->in_radians || b->in_radians;
    result.percent = a->percent && b->percent;
    result.part_percent = a->percent != b->percent || a->part_percent || b->part_percent;
    result.named = a->named || b->named;
    result.condition = a->condition && b->condition;
    result.closed = a->closed && b->closed;
    result.labels = a->labels.count < b->labels.count ? all_labels(arena, b->labels, &a->labels)
                                                      : all_labels(arena, a->labels, &b->labels);
    *united = result;
    return true;
}

// Twice 1 % is a percentage, but 1 % of a quantity is a quantity.
static bool is_multiplier(const tb_type *type)
{
    return type->kind <= TB_BARE && !type->named;
}

static bool is_bare_name(const tb_type *type)
{
    return type->kind <= TB_BARE && !is_multiplier(type);
}

tb_type tb_type_product(const tb_type *a, const tb_type *b, double sign)
{
    tb_type_kind lesser = a->kind < b->kind ? a->kind : b->kind;
    tb_type_kind greater = a->kind < b->kind ? b->kind : a->kind;
    bool unknown = greater == TB_SIZED && (lesser == TB_BARE || lesser == TB_LOOSE);
    tb_type product = {
        .kind = unknown ? TB_LOOSE : greater,
        .in_radians = a->in_radians || b->in_radians,
        .percent = (a->percent && is_multiplier(b)) || (b->percent && is_multiplier(a) && sign > 0),
        .named = a->named || b->named,
        .vague_percent = a->vague_percent || b->vague_percent || (a->percent && is_bare_name(b)) ||
                         (b->percent && is_bare_name(a)),
        .condition = a->condition && b->condition && sign > 0,
        .angle_unsure = a->angle_unsure || b->angle_unsure ||
                        (!tb_type_is_pure(a) && !tb_type_is_pure(b)) ||
                        (sign < 0 && !tb_type_is_pure(b)) || a->in_radians || b->in_radians,
    };
    for (int i = 0; product.kind == TB_SIZED && i < TB_DIMENSION_COUNT; i++) {
        product.dimension.power[i] = a->dimension.power[i] + sign * b->dimension.power[i];
    }
    return product;
}

tb_type tb_type_power(const tb_type *base, double exponent)
{
    tb_type power = {.kind = base->kind, .angle_unsure = true, .named = base->named};
    for (int i = 0; i < TB_DIMENSION_COUNT; i++) {
        if (base->dimension.power[i] != 0) {
            power.dimension.power[i] = base->dimension.power[i] * exponent;
            power.kind = isfinite(exponent) ? power.kind : TB_LOOSE;
        }
    }
    return power.kind == TB_LOOSE ? (tb_type){.kind = TB_LOOSE} : power;
}

const char *tb_type_text(tb_arena *arena, const tb_type *type)
{
    if (type->kind != TB_SIZED) {
        return type->kind == TB_WORD ? "text" : "a number";
    }
    const char *unit = tb_dimension_text(arena, type->dimension);
    return strcmp(unit, "1") == 0     ? "a pure number"
           : strcmp(unit, "rad") == 0 ? "an angle"
                                      : tb_arena_format(arena, "in %s", unit);
}
