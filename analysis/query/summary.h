// Binding the calls that make one value of many: aggregates over runs, and reductions of series.
#pragma once

#include "analysis/query/scope.h"

extern const tb_words tb_summary_names;

// `call` names one of them. NULL after a mistake.
const tb_expr *tb_bind_summary(tb_query_scope *scope, const tb_syntax *call);
