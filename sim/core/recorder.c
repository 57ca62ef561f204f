#include "core/recorder.h"

#include <stdarg.h>
#include <stdio.h>

void tb_record_note(tb_recorder *recorder, const char *format, ...)
{
    if (!recorder->note) {
        return;
    }
    char text[TB_NOTE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    recorder->note(recorder, text);
}
