// Joining the shards of one plan into its trace.
#pragma once

#include <stdio.h>

#include "core/arena.h"

// Refuses shards of different plans or builds, and any that are repeated, unfinished or missing.
bool tb_merge(const tb_words *shards, const char *path, bool overwrite, FILE *notices,
              tb_error *error);

// Numbers in rising order as a list such as "0,3-5", which is also how Slurm writes an array.
const char *tb_ranges_text(tb_arena *arena, const bool *included, size_t count);
