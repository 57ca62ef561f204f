// The roofline: how fast one thread can read, change and write back 1 GiB in place. Prints the
// bytes read plus the bytes written in a second, at the best of several numbers of streams, since
// one stream does not keep every processor's prefetchers busy.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stopwatch.h"

enum { FLOATS = 1 << 28, LINE = 16, MOST_STREAMS = 8, PASSES = 2 };

// Streams start a few cache lines out of step, so that they do not share cache sets.
static size_t stream_pitch(size_t streams)
{
    return FLOATS / streams + (size_t)5 * LINE;
}

static void add_one(float *values, size_t streams)
{
    for (size_t at = 0; at < FLOATS / streams; at += LINE) {
        for (size_t stream = 0; stream < streams; stream++) {
            float *line = values + stream * stream_pitch(streams) + at;
#pragma omp simd
            for (int i = 0; i < LINE; i++) {
                line[i] += 1;
            }
        }
    }
}

int main(void)
{
    size_t bytes = MOST_STREAMS * stream_pitch(MOST_STREAMS) * sizeof(float);
    float *values = aligned_alloc(LINE * sizeof(float), bytes);
    if (!values) {
        return 1;
    }
    memset(values, 0, bytes);
    add_one(values, 1); // every page now exists

    int passes = 1;
    double best = 0;
    for (size_t streams = 1; streams <= MOST_STREAMS; streams *= 2) {
        double start = stopwatch();
        for (int pass = 0; pass < PASSES; pass++, passes++) {
            add_one(values, streams);
        }
        best = fmax(best, 2.0 * FLOATS * sizeof(float) * PASSES / (stopwatch() - start));
    }
    int status = values[FLOATS - 1] == (float)passes ? 0 : 1; // the work was all done
    printf("{\"rate\": %g}\n", best);
    free(values);
    return status;
}
