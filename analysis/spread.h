// A running mean and variance: Welford's update, on distances from the first value so that a large
// mean costs no digits.
#pragma once

#include <math.h>

// Zero is one of no values.
typedef struct {
    double count, origin;
    double distance; // of the mean from the origin
    double squares;  // of the distances from the mean
} tb_spread;

static inline void tb_spread_add(tb_spread *spread, double value)
{
    if (spread->count++ == 0) {
        spread->origin = value;
    }
    double distance = value - spread->origin;
    double step = distance - spread->distance;
    spread->distance += step * (1 / spread->count); // so that no value waits for a division
    spread->squares += step * (distance - spread->distance);
}

static inline double tb_spread_mean(const tb_spread *spread)
{
    return spread->origin + spread->distance;
}

// With n - 1, and so NaN of fewer than two values.
static inline double tb_spread_variance(const tb_spread *spread)
{
    return spread->count < 2 ? (double)NAN : spread->squares / (spread->count - 1);
}
