// Binding the calls that make one value of many: aggregates over runs, and reductions of series.
#pragma once

#include "analysis/query/scope.h"

const tb_words *tb_summary_names(tb_arena *arena);

// `call` names one of them. NULL after a mistake.
const tb_expr *tb_bind_summary(tb_query_scope *scope, const tb_syntax *call);

// What the two kinds of call share. Arguments that were not written are NULL.
bool tb_bind_arguments(tb_scope *scope, const tb_syntax *call, const tb_expr *arguments[3]);
bool tb_check_number(tb_scope *scope, const tb_syntax *call, int index, const tb_expr *expr);
const char *tb_call_spelling(tb_arena *arena, const char *name, const tb_expr *const parts[3]);
