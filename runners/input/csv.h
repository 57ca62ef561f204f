// The one CSV reader. It takes commas, semicolons, tabs or bars between cells, decimal commas,
// quotes, blank rows, `#` comments, lines above the header, and units in the header.
#pragma once

#include <stdint.h>

#include "analysis/language/mistakes.h"

typedef struct {
    tb_phrase name; // as its reader spells it; unwritten for a column that is passed over
    tb_phrase unit; // unwritten if the heading gives none
} tb_csv_heading;

// A place in a file. A copy reads on from the same row.
typedef struct {
    const tb_source *source;
    TB_LIST(tb_csv_heading) headings;
    char delimiter;
    bool has_decimal_points, has_decimal_commas; // in numbers that can be read only one way
    const char *at;
    int line;
} tb_csv;

// Finds the header: the row that has most of `names`, in any letter case. Other headings are left
// as written, for the caller to refuse. False after a mistake.
bool tb_csv_open(tb_csv *csv, tb_arena *arena, const tb_source *source, const tb_words *names,
                 tb_mistakes *mistakes);
// Opens a file whose columns are `names` in that order, if it has no header that names them. Rows
// above the first that is mostly numbers are passed over. False, with no mistake, otherwise.
bool tb_csv_open_bare(tb_csv *csv, tb_arena *arena, const tb_source *source, const tb_words *names);

// Gives the next row's cells, one for each heading, in which a number has a decimal point and its
// heading's unit. A cell with a mistake in it is left unwritten. NULL at the end.
const tb_phrase *tb_csv_next(tb_csv *csv, tb_arena *arena, tb_mistakes *mistakes);
// How many rows are left.
int64_t tb_csv_count_rows(tb_csv csv, tb_mistakes *mistakes);

// Whether a cell is one number, with or without a unit, or one word. A date or a range such as 3-4
// is not, and must never be taken for a sum.
bool tb_csv_check_plain(const tb_phrase *cell, tb_mistakes *mistakes);
