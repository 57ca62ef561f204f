#include "runners/plan/parameter.h"

#include <string.h>

#include "analysis/language/number.h"

bool tb_parameter_put(const tb_origin *origin, const tb_column *column, double value, void *params)
{
    if (column->type == TB_CHOICE) {
        size_t index = tb_labels_find(&column->labels, value);
        value = index == TB_NOT_FOUND ? (double)NAN : (double)index;
    }
    bool accepted = tb_field_accepts(origin->field, value);
    size_t stock = origin->lists.count ? column->labels.count - origin->lists.count : SIZE_MAX;
    if (accepted && params && origin->lists.count && (size_t)value >= stock) {
        tb_records *member = (tb_records *)((char *)params + origin->field->offset);
        *member = origin->lists.items[(size_t)value - stock].records;
    } else if (accepted && params) {
        tb_field_set(origin->field, origin->component, params, value);
    }
    return accepted;
}

const char *tb_range_text(tb_arena *arena, const tb_range *range)
{
    tb_number_text low = tb_number_brief(range->low);
    tb_number_text high = tb_number_brief(range->high);
    if (!range->bounded) {
        return "";
    }
    if (isinf(range->high)) {
        return tb_arena_format(arena, range->excludes_low ? "above %s" : "at least %s", low.text);
    }
    return tb_arena_format(arena, range->excludes_low ? "above %s, up to %s" : "from %s to %s",
                           low.text, high.text);
}

void tb_parameter_refuse(const tb_origin *origin, const tb_column *column, double value,
                         tb_error *cause)
{
    tb_arena arena = {0};
    const char *unit = origin->field->unit ? tb_arena_format(&arena, " %s", column->unit) : "";
    const char *need =
        tb_arena_format(&arena, "%s%s", tb_range_text(&arena, &origin->field->range), unit);
    if (column->type == TB_CHOICE) {
        need = "one of its choices";
    } else if (column->type == TB_FLAG) {
        need = "true or false";
    } else if (!isfinite(value)) {
        need = "a finite number";
    } else if (column->type == TB_INTEGER && value != floor(value)) {
        need = "a whole number (round() makes one)";
    } else if (!origin->field->range.bounded) {
        need = "less than 2^53 in size";
    }
    tb_fail(cause, TB_BAD_INPUT, "'%s' must be %s, but it is %s%s", column->name, need,
            tb_number_exact(value).text, isfinite(value) ? unit : "");
    tb_arena_clear(&arena);
}

double tb_parameter_derive(const tb_experiment *experiment, const tb_origin *origin,
                           const tb_column *column, const void *params, void *scratch)
{
    const tb_field *field = origin->field;
    double value = field->fallback[origin->component];
    if (field->derive) {
        field->derive(memcpy(scratch, params, experiment->params.struct_size));
        value = tb_field_get(field, origin->component, scratch);
    }
    return column->type == TB_CHOICE ? column->labels.items[(size_t)value].code : value;
}
