#include "runners/input/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

static char *convert(tb_arena *arena, const char *encoding, const char *bytes, size_t size)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return NULL;
    }
    size_t room = strcmp(encoding, "UTF-8") == 0 ? size : 3 * size;
    char *text = TB_NEW(arena, char, room + 1);
    char *in = (char *)bytes;
    char *out = text;
    bool whole = iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    return whole && strlen(text) == (size_t)(out - text) ? text : NULL;
}

static char *with_plain_lines(char *text)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0) {
        text += strlen(byte_order_mark);
    }
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '\r') {
            *out++ = *in;
        } else if (in[1] != '\n') {
            *out++ = '\n';
        }
    }
    *out = '\0';
    return text;
}

char *tb_decode_text(tb_arena *arena, const char *bytes, size_t size)
{
    char *text = NULL;
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || bytes[1] == 0)) {
        text = convert(arena, "UTF-16LE", bytes, size);
    } else if (size >= 2 && (memcmp(bytes, "\xfe\xff", 2) == 0 || bytes[0] == 0)) {
        text = convert(arena, "UTF-16BE", bytes, size);
    } else {
        text = convert(arena, "UTF-8", bytes, size);
        text = text ? text : convert(arena, "WINDOWS-1252", bytes, size);
    }
    return text ? with_plain_lines(text) : NULL;
}
