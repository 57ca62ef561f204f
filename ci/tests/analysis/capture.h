// Catching what is printed, and looking through it.
#pragma once

#include <stdio.h>

#include "analysis/language/mistakes.h"

// A stream to print to. One is open at a time.
FILE *capture_begin(void);
// Closes it, and gives what it was sent.
const char *capture_end(tb_arena *arena);

// Empties the list, and gives its report.
const char *captured_mistakes(tb_arena *arena, tb_mistakes *mistakes);

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);
