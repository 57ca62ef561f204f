// Binding the call of an aggregate.
#pragma once

#include "analysis/query/scope.h"

// NULL after a mistake.
const tb_expr *tb_bind_aggregate(tb_query_scope *self, const tb_syntax *call,
                                 tb_aggregate_kind kind);
