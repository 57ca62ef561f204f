// Errors are returned, never printed: a function that can fail takes a tb_error and returns false
// or NULL after filling it in.
#pragma once

#include <stdbool.h>

#define TB_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef enum {
    TB_NO_FAULT,
    TB_BAD_INPUT,    // the user can mend it by changing a file or a flag
    TB_SYSTEM_FAULT, // a full disk, no memory, no permission
} tb_fault;

typedef struct {
    tb_fault fault;
    char message[1024]; // one sentence or two, lower case first, with no final stop or newline
} tb_error;

// Fills in `error` and returns false, so that a caller can write `return tb_fail(...)`.
bool tb_fail(tb_error *error, tb_fault fault, const char *format, ...) TB_PRINTF(3, 4);
