// Backups of a trace, NAME.prev-K.h5. None is ever replaced.
#pragma once

#include "core/arena.h"

// Gives `file` the first free backup name of `trace_path`, and returns it. Where the file system
// has hard links, it keeps its old name as well.
const char *tb_back_up(tb_arena *arena, const char *file, const char *trace_path, tb_error *error);
