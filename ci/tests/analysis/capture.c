#include "capture.h"

#include <stdlib.h>
#include <string.h>

#include "testing.h"

static FILE *stream;
static char *buffer;
static size_t size;

FILE *capture_begin(void)
{
    stream = open_memstream(&buffer, &size);
    assert_non_null(stream);
    return stream;
}

const char *capture_end(tb_arena *arena)
{
    assert_int_equal(fclose(stream), 0);
    const char *text = tb_arena_copy(arena, buffer, size);
    free(buffer);
    return text;
}

const char *captured_mistakes(tb_arena *arena, tb_mistakes *mistakes)
{
    tb_mistakes_report(mistakes, capture_begin());
    return capture_end(arena);
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) != wanted) {
        fprintf(stderr, "\"%s\" is %s:\n%s\n", part, wanted ? "missing from" : "found in", text);
        _fail(file, line);
    }
}
