// The types of expressions: text, or a number with what is known of its dimension.
#pragma once

#include "analysis/language/units.h"
#include "trace/column.h"

typedef enum {
    TB_FACTOR, // whole numbers, their ratios and pi: bare, but they only scale what they multiply
    TB_BARE,   // written without a unit: SI, in whatever dimension is needed
    TB_LOOSE,  // a bare number times a quantity, so that its dimension cannot be known
    TB_SIZED,  // of a known dimension
    TB_WORD,   // text
} tb_type_kind;

typedef struct {
    tb_type_kind kind;
    tb_dimension dimension;
    // Radians come and go in products (spin x radius is a speed), so after one the power of the
    // angle is no longer held against anything.
    bool angle_unsure;
    bool in_radians;    // a bare number made with pi, which may stand for an angle
    bool percent;       // as a tolerance it is relative
    bool part_percent;  // it is a sum of, or a choice between, a percentage and something else
    bool named;         // a bare number with a name, which is a quantity and not a mere multiplier
    bool vague_percent; // a percentage times a name without a unit, which is relative or not
    bool condition;     // 0 or 1
    tb_labels labels;
    bool closed; // the labels are all that the text could ever be
} tb_type;

tb_type tb_type_pure(void);
tb_type tb_type_condition(void);
tb_type tb_type_angle(void);

// The type of a column's values, and the unit, type and labels of a column for a type's.
tb_type tb_column_type(tb_arena *arena, const tb_column *column);
void tb_column_set_type(tb_arena *arena, tb_column *column, const tb_type *type);

bool tb_type_is_pure(const tb_type *type); // a number that has no dimension, or may have none
bool tb_type_is_angle(const tb_type *type);
// Whether it was written with no unit and no pi, and so cannot be an angle unless it is zero.
bool tb_type_is_unitless(const tb_type *type);

// The type of a sum or of a choice between two values. False if they do not go together.
bool tb_type_unite(tb_arena *arena, const tb_type *a, const tb_type *b, tb_type *united);
// The type of a x b, or with `sign` -1 of a / b.
tb_type tb_type_product(const tb_type *a, const tb_type *b, double sign);
tb_type tb_type_power(const tb_type *base, double exponent);

// For messages: "text", "a pure number", "in m/s".
const char *tb_type_text(tb_arena *arena, const tb_type *type);
