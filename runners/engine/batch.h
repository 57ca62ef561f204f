// Finished runs that wait in memory to be written.
#pragma once

#include "trace/writer.h"

typedef struct {
    tb_run_facts facts;
    tb_recording *recording; // or NULL
    bool has_checkpoint;
    double values[]; // the columns that are not constant
} tb_result;

// One thread's results, in rising order of their runs. Zero but for `width` is an empty batch.
typedef struct {
    size_t width; // of each result's values
    size_t count, capacity;
    double bytes;
    char *results;
} tb_batch;

// Room for one more. The batch takes over what `recording`, which may be NULL, holds, and leaves it
// empty. NULL when memory runs out.
tb_result *tb_batch_add(tb_batch *batch, tb_recording *recording, double recording_bytes);
tb_result *tb_batch_at(const tb_batch *batch, size_t index);
// Empties it, and keeps its room.
void tb_batch_clear(tb_batch *batch);
void tb_batch_free(tb_batch *batch);

// Writes the results of several batches in one rising order.
void tb_batches_write(const tb_batch *batches, size_t count, tb_writer *writer);

void tb_recording_clear(tb_recording *recording);
