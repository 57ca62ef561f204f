#include "core/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384 };

struct tb_arena_block {
    tb_arena_block *older;
    size_t used, capacity; // in cells
    max_align_t cells[];
};

static tb_arena_block *new_block(size_t cells, tb_arena_block *older)
{
    tb_arena_block *block = calloc(1, sizeof *block + cells * sizeof(max_align_t));
    if (!block) {
        fputs("tumble: out of memory\n", stderr);
        abort();
    }
    block->older = older;
    block->capacity = cells;
    return block;
}

void *tb_arena_alloc(tb_arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size) {
        abort();
    }
    size_t cells = (count * size + sizeof(max_align_t) - 1) / sizeof(max_align_t);
    tb_arena_block *block = arena->newest;
    if (!block || block->capacity - block->used < cells) {
        size_t usual = BLOCK_BYTES / sizeof(max_align_t);
        block = arena->newest = new_block(cells > usual ? cells : usual, block);
    }
    block->used += cells;
    return &block->cells[block->used - cells];
}

char *tb_arena_copy(tb_arena *arena, const char *text, size_t length)
{
    return memcpy(TB_NEW(arena, char, length + 1), text, length);
}

char *tb_arena_vformat(tb_arena *arena, const char *format, va_list arguments)
{
    va_list trial;
    va_copy(trial, arguments);
    int length = vsnprintf(NULL, 0, format, trial);
    va_end(trial);

    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = TB_NEW(arena, char, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *tb_arena_format(tb_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = tb_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void tb_arena_clear(tb_arena *arena)
{
    // The arena itself may live in one of its blocks.
    tb_arena_block *block = arena->newest;
    arena->newest = NULL;
    while (block) {
        tb_arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void *tb_arena_grow(tb_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity) {
        memset((char *)items + count * size, 0, size);
        return items;
    }
    *capacity = count ? 2 * count : 4;
    void *larger = tb_arena_alloc(arena, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

char *tb_words_join(tb_arena *arena, const tb_words *words, const char *separator)
{
    size_t size = 1;
    for (size_t i = 0; i < words->count; i++) {
        size += strlen(words->items[i]) + strlen(separator);
    }
    char *text = TB_NEW(arena, char, size);
    size_t used = 0;
    for (size_t i = 0; i < words->count; i++) {
        used +=
            (size_t)snprintf(text + used, size - used, "%s%s", i ? separator : "", words->items[i]);
    }
    return text;
}
