#pragma once

#include <time.h>

// The seconds for which this thread has run. Time given to other programs is not counted.
static inline double stopwatch(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
