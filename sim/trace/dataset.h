// Datasets, private to sim/trace. Each is a list of rows, moved a chunk at a time through one
// buffer, so that callers work row by row in bounded memory. Every chunk carries a checksum.
#pragma once

#include "trace/h5.h"

typedef enum { TB_FLOAT64, TB_FLOAT32, TB_INT64, TB_UINT64, TB_BYTE, TB_TEXT } tb_element;

enum { TB_MAX_ROW_RANK = 3 };

typedef struct {
    const char *path;
    tb_element element;
    size_t text_size;                  // of a TB_TEXT, in bytes; when reading, the file decides
    size_t row_shape[TB_MAX_ROW_RANK]; // zeros where a row has no such dimension
    size_t chunk_rows;                 // 0 for as many as make a chunk of the usual size
    bool compressed;
    const char *unit, *about;
} tb_layout;

typedef struct {
    tb_h5 *file;
    tb_layout layout;
    hid_t id;
    size_t row_bytes, chunk_rows;
    int64_t rows;
    char *buffer;
    int64_t first; // the buffer holds rows first to first + held
    size_t held;
} tb_dataset;

// Writing. The dataset appears in the file with its first chunk, or when it is closed.
void tb_dataset_begin(tb_dataset *set, tb_h5 *file, tb_layout layout);
// Adds a zeroed row, for the caller to fill. NULL once the file has failed.
void *tb_dataset_append(tb_dataset *set);

// Reading. `layout` gives the path and the element, and for numbers the shape of a row; with
// `any_shape` the file gives that.
bool tb_dataset_open(tb_dataset *set, tb_h5 *file, tb_layout layout, bool any_shape);
const void *tb_dataset_load(tb_dataset *set, int64_t row);

// A row, valid until the next call. NULL if it cannot be read, which the file remembers.
static inline const void *tb_dataset_row(tb_dataset *set, int64_t row)
{
    size_t index = (size_t)(row - set->first);
    return index < set->held ? set->buffer + index * set->row_bytes : tb_dataset_load(set, row);
}

// Does nothing to a zeroed or closed dataset.
void tb_dataset_close(tb_dataset *set);

// Whole small datasets. What is read is terminated by a zero byte, and lives in the file's arena.
void tb_dataset_put(tb_h5 *file, tb_layout layout, const void *rows, size_t count);
const void *tb_dataset_get(tb_h5 *file, tb_layout layout, size_t *count);
void tb_dataset_put_words(tb_h5 *file, tb_layout layout, const tb_words *words);
tb_words tb_dataset_get_words(tb_h5 *file, const char *path);
