#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool tb_fail(tb_error *error, tb_fault fault, const char *format, ...)
{
    // Formatted apart, so that a new message may quote the one that it replaces.
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    memcpy(error->message, message, strlen(message) + 1);
    error->fault = fault;
    return false;
}
