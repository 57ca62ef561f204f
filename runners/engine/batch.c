#include "runners/engine/batch.h"

#include <stdlib.h>
#include <string.h>

static size_t result_size(const tb_batch *batch)
{
    return sizeof(tb_result) + batch->width * sizeof(double);
}

tb_result *tb_batch_at(const tb_batch *batch, size_t index)
{
    return (tb_result *)(batch->results + index * result_size(batch));
}

void tb_recording_clear(tb_recording *recording)
{
    for (tb_track track = 0; track < TB_TRACK_COUNT; track++) {
        free(recording->tracks[track].values);
    }
    free(recording->frame_times);
    free(recording->frames);
    *recording = (tb_recording){0};
}

tb_result *tb_batch_add(tb_batch *batch, tb_recording *recording, double recording_bytes)
{
    if (batch->count == batch->capacity) {
        size_t capacity = batch->capacity ? 2 * batch->capacity : 64;
        char *results = realloc(batch->results, capacity * result_size(batch));
        if (!results) {
            return NULL;
        }
        batch->results = results;
        batch->capacity = capacity;
    }
    tb_result *result = tb_batch_at(batch, batch->count);
    result->recording = recording ? malloc(sizeof *recording) : NULL;
    if (recording) {
        if (!result->recording) {
            return NULL;
        }
        *result->recording = *recording;
        *recording = (tb_recording){0};
        batch->bytes += sizeof *recording + recording_bytes;
    }
    batch->bytes += (double)result_size(batch);
    batch->count++;
    return result;
}

void tb_batch_clear(tb_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        tb_recording *recording = tb_batch_at(batch, i)->recording;
        if (recording) {
            tb_recording_clear(recording);
            free(recording);
        }
    }
    batch->count = 0;
    batch->bytes = 0;
}

void tb_batch_free(tb_batch *batch)
{
    tb_batch_clear(batch);
    free(batch->results);
    *batch = (tb_batch){0};
}

static double run_at(const tb_batch *batch, size_t index)
{
    return index < batch->count ? tb_batch_at(batch, index)->values[TB_COLUMN_RUN] : HUGE_VAL;
}

void tb_batches_write(const tb_batch *batches, size_t count, tb_writer *writer)
{
    tb_arena arena = {0};
    size_t *written = TB_NEW(&arena, size_t, count);
    for (bool going = true; going;) {
        // Threads take runs in stretches, so a batch leads until it reaches the next one's head.
        size_t leader = 0;
        double rival = HUGE_VAL;
        for (size_t i = 1; i < count; i++) {
            double head = run_at(&batches[i], written[i]);
            double leading = run_at(&batches[leader], written[leader]);
            rival = fmin(rival, fmax(head, leading));
            leader = head < leading ? i : leader;
        }
        going = run_at(&batches[leader], written[leader]) < rival;
        while (going && run_at(&batches[leader], written[leader]) < rival) {
            const tb_result *result = tb_batch_at(&batches[leader], written[leader]++);
            going = tb_writer_add(writer, result->values, &result->facts, result->recording);
        }
    }
    tb_arena_clear(&arena);
}
