// Units, as they follow a number in an expression and as traces record them.
#pragma once

#include "core/arena.h"

enum { TB_LENGTH, TB_MASS, TB_TIME, TB_ANGLE, TB_DIMENSION_COUNT };

typedef struct {
    double power[TB_DIMENSION_COUNT];
} tb_dimension;

// What turns a number in some unit into SI: x 10^shift, which is done on its decimal digits so that
// nothing is rounded, then x times, then / over.
typedef struct {
    long shift;
    double times, over;
} tb_scale;

typedef struct {
    tb_dimension dimension;
    tb_scale scale;
    bool percent;
} tb_unit;

// Reads the longest unit at the start of `text`, such as "g/cm^3", and returns its length in bytes:
// 0 if there is none. The symbols after the first, which could also be names, go to `later`.
size_t tb_unit_read(tb_arena *arena, const char *text, tb_unit *unit, tb_words *later);

// Every symbol, with the usual prefixes, for suggestions.
tb_words tb_unit_symbols(void);

// In base units, such as "kg/m^3"; "1" for a pure number.
const char *tb_dimension_text(tb_arena *arena, tb_dimension dimension);

// The length in bytes of the name at the start of `text`, or 0.
size_t tb_name_length(const char *text);
