// Vectors of LANES floats, through the vector extension of GCC and Clang. Define LANES first.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t lane_mask __attribute__((vector_size(LANES * sizeof(float)))); // all ones, or 0

// Arrays of vectors stay in registers only if every call is inlined and every loop unrolled.
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

INLINE lanes lanes_load(const float *from)
{
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void lanes_store(float *to, lanes value)
{
    memcpy(to, &value, sizeof value);
}

INLINE lanes lanes_fill(float value)
{
    return value - (lanes){0}; // unlike adding zero, this keeps the sign of −0
}

INLINE lanes lanes_choose(lane_mask mask, lanes if_set, lanes if_clear)
{
    return (lanes)((mask & (lane_mask)if_set) | (~mask & (lane_mask)if_clear));
}

// The lanes numbered begin <= lane < end.
INLINE lane_mask lanes_between(int begin, int end)
{
    lane_mask number;
    UNROLLED for (int lane = 0; lane < LANES; lane++)
    {
        number[lane] = lane;
    }
    return (number >= begin) & (number < end);
}

INLINE bool lanes_all(lane_mask mask)
{
    uint64_t words[LANES / 2];
    memcpy(words, &mask, sizeof words);
    uint64_t all = UINT64_MAX;
    UNROLLED for (int word = 0; word < LANES / 2; word++)
    {
        all &= words[word];
    }
    return all == UINT64_MAX;
}
