// Joining files of one plan (parts or shards) into one.
#pragma once

#include "trace/header.h"

// Writes the runs of `paths`, each once, to `temporary`; `described` is as for tb_writer_finish.
// It checks for room first, and holds only a few files open at once however many there are.
bool tb_join(const tb_header *header, const tb_words *paths, const char *temporary, bool described,
             tb_error *error);
