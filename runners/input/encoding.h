// Text files, as editors and spreadsheets save them.
#pragma once

#include "core/arena.h"

// The text as UTF-8, with no byte-order mark and with lines that end in LF. It reads UTF-8, UTF-16
// and Windows-1252, which holds Latin-1. NULL if the bytes are not text.
char *tb_decode_text(tb_arena *arena, const char *bytes, size_t size);
