#include "runners/fit/tracks.h"

#include <string.h>

#include "runners/formats/cells.h"

// NaN after a mistake.
static double value_of(tb_arena *scratch, const tb_phrase *cell, const tb_column *series,
                       tb_mistakes *mistakes)
{
    const tb_expr *expr = tb_cell_constant(scratch, cell, series, mistakes);
    if (expr && !isfinite(expr->value)) {
        tb_mistake_at(mistakes, cell->place, "a measurement must be a finite number");
    }
    return expr ? expr->value : (double)NAN;
}

// The series under each heading, and which heading is the time. False after a mistake.
static bool match_headings(const tb_csv *csv, const tb_columns *offered, const tb_words *names,
                           size_t *series, size_t *time, tb_mistakes *mistakes)
{
    size_t mistakes_before = mistakes->count;
    size_t named = 0;
    *time = TB_NOT_FOUND;
    for (size_t i = 0; i < csv->headings.count; i++) {
        const tb_phrase *name = &csv->headings.items[i].name;
        series[i] = name->text ? tb_columns_find(offered, name->text) : TB_NOT_FOUND;
        named += name->text != NULL;
        *time = series[i] == 0 ? i : *time;
        if (name->text && series[i] == TB_NOT_FOUND) {
            tb_mistake_at(mistakes, name->place, "there is no series '%s'%s", name->text,
                          tb_suggestion_or_list(mistakes, name->text, names));
        }
    }
    return mistakes->count == mistakes_before &&
           ((*time != TB_NOT_FOUND && named > 1) ||
            tb_mistake_at(mistakes, csv->headings.items[0].name.place,
                          "a track needs the column 'time', and at least one series"));
}

bool tb_track_read(const tb_plan *plan, const tb_phrase *path, tb_measured_track *track,
                   tb_mistakes *mistakes)
{
    tb_arena *arena = plan->scenario->arena;
    const tb_columns *offered = &plan->header.offered_series;
    tb_words names = {0};
    for (size_t i = 0; i < offered->count; i++) {
        *TB_APPEND(arena, names) = offered->items[i].name;
    }
    const tb_source *source = tb_files_read(&plan->scenario->files, path, mistakes);
    tb_csv csv;
    if (!source || !tb_csv_open(&csv, arena, source, &names, mistakes)) {
        return false;
    }
    size_t *series = TB_NEW(arena, size_t, csv.headings.count);
    size_t time_at;
    size_t mistakes_before = mistakes->count;
    double latest = 0;
    for (bool more = match_headings(&csv, offered, &names, series, &time_at, mistakes); more;) {
        tb_arena scratch = {0};
        const tb_phrase *cells = tb_csv_next(&csv, &scratch, mistakes);
        double time =
            cells ? value_of(&scratch, &cells[time_at], offered->items, mistakes) : latest;
        if (cells && time < latest) {
            tb_mistake_at(mistakes, cells[time_at].place,
                          "time runs backward here; it must rise from 0, the start of the run");
        }
        latest = time;
        for (size_t i = 0; cells && i < csv.headings.count; i++) {
            if (i != time_at && series[i] != TB_NOT_FOUND) {
                double value = value_of(&scratch, &cells[i], &offered->items[series[i]], mistakes);
                *TB_APPEND(arena, *track) = (tb_measurement){time, value, series[i]};
            }
        }
        more = cells;
        tb_arena_clear(&scratch);
    }
    return mistakes->count == mistakes_before &&
           (track->count ||
            tb_mistake_at(mistakes, path->place, "%s has no rows below its header", source->name));
}
