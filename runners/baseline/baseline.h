// Baselines: the outline of a trace as YAML, small and stable enough to keep in version control.
// docs/diff.md gives the format.
#pragma once

#include "analysis/diff/outline.h"

#define TB_BASELINE_KEY "tumble_baseline"

enum { TB_BASELINE_VERSION = 1, TB_MOST_BASELINE_VALUES = 500000 };

// The keys under which a table lists its columns, and the roles of those, in the order of a row.
enum { TB_BASELINE_PARTS = 3 };
extern const char *const tb_baseline_parts[TB_BASELINE_PARTS];
extern const tb_role tb_baseline_roles[TB_BASELINE_PARTS];

// The text of what the outline's focus wants. NULL, with the cause in `error`, if it cannot be had.
const char *tb_baseline_text(tb_arena *arena, const tb_outline *outline, tb_error *error);

// False after a mistake.
bool tb_baseline_read(tb_arena *arena, const char *path, tb_outline *outline,
                      tb_mistakes *mistakes);
// Whether a file says that it is a baseline, of any version, however damaged the rest of it is.
bool tb_is_baseline(const char *path);
