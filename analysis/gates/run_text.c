#include "analysis/gates/run_text.h"

const char *tb_assignment_text(tb_arena *arena, const tb_column *column, double value)
{
    return tb_arena_format(arena, "%s = %s", column->name, tb_value_text(arena, value, column));
}

const char *tb_run_text(tb_arena *arena, const tb_study *study, int64_t run)
{
    const tb_columns *columns = &tb_trace_header(study->trace)->columns;
    tb_stored_run stored = tb_trace_find(study->trace, run);
    double *row = TB_NEW(arena, double, columns->count);
    if (!stored.reader && study->planned) {
        study->planned->fill(study->planned, run, row);
    }
    tb_words swept = {0};
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->items[i].role != TB_ROLE_SWEPT && i != TB_COLUMN_REPEAT) {
            continue;
        }
        double value = stored.reader ? tb_reader_value(stored.reader, i, stored.row) : row[i];
        if (i != TB_COLUMN_REPEAT || value != 0) {
            *TB_APPEND(arena, swept) = tb_assignment_text(arena, &columns->items[i], value);
        }
    }
    return swept.count ? tb_arena_format(arena, "run %lld (%s)", (long long)run,
                                         tb_words_join(arena, &swept, ", "))
                       : tb_arena_format(arena, "run %lld", (long long)run);
}

const char *tb_run_fate(tb_arena *arena, const tb_study *study, int64_t run)
{
    tb_stored_run stored = tb_trace_find(study->trace, run);
    if (!stored.reader) {
        return tb_status_names[TB_STATUS_PENDING];
    }
    const tb_column *column = &tb_trace_header(study->trace)->columns.items[TB_COLUMN_STATUS];
    const char *status =
        tb_value_text(arena, tb_reader_value(stored.reader, TB_COLUMN_STATUS, stored.row), column);
    tb_words notes = {0};
    tb_span span = tb_reader_notes(stored.reader, run, run);
    for (int64_t i = span.begin; i < span.end; i++) {
        char *text = TB_NEW(arena, char, TB_NOTE_SIZE);
        tb_reader_note(stored.reader, i, text);
        *TB_APPEND(arena, notes) = text;
    }
    return tb_arena_format(arena, "%s%s%s", status, notes.count ? ": " : "",
                           tb_words_join(arena, &notes, "; "));
}
