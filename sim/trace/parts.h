// The folder of an unfinished trace, NAME.h5.parts. No file in it is ever changed.
//
//   plan.h5                 the header of the plan that is being run, as a trace with no runs
//   plan-PLAN.h5            the header of an earlier plan that never finished
//   PLAN-WRITER-NUMBER.h5   a part: some finished runs, without a header
//
// WRITER is unique to a process, so two that share the folder cannot spoil each other's files even
// where the lock does not reach; a run that is in two parts counts once.
#pragma once

#include "trace/header.h"

const char *tb_parts_folder(tb_arena *arena, const char *trace_path);
// The PLAN in those names: the digest of the plan, and which of its runs are meant.
const char *tb_parts_key(tb_arena *arena, const tb_header *header);
// The header of the current plan, or with `plan` that of an earlier one.
const char *tb_parts_header_path(tb_arena *arena, const char *folder, const char *plan);
const char *tb_part_path(tb_arena *arena, const char *folder, const char *plan, const char *writer,
                         int64_t number);

bool tb_parts_of_plan(tb_arena *arena, const char *folder, const char *plan, tb_words *paths,
                      tb_error *error);
bool tb_parts_earlier_headers(tb_arena *arena, const char *folder, tb_words *paths,
                              tb_error *error);

// Whether a sweep into `trace_path` has begun and not finished.
bool tb_is_unfinished(const char *trace_path);
