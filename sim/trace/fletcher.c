#include "trace/fletcher.h"

#include <string.h>

enum {
    LANES = TB_FLETCHER_STRIDE / sizeof(uint16_t),
    MOST_ROUNDS = 256, // before a lane's second sum could overflow
    MODULUS = 65535,
};

// HDF5 reads big-endian words, and swapping a word's bytes multiplies it by 256 in this modulus. It
// also writes a multiple of the modulus as 65535, keeping 0 for data that is all zero.
static uint32_t as_hdf5(uint64_t sum, uint64_t any)
{
    uint32_t swapped = (uint32_t)(sum * 256 % MODULUS);
    return swapped || !any ? swapped : MODULUS;
}

// The first sum is of the words, and the second of the running first. Each lane sums every 16th.
uint32_t tb_fletcher32(const void *bytes, size_t size)
{
    const char *next = bytes;
    uint64_t first = 0;
    uint64_t second = 0;
    uint64_t any = 0;
    for (size_t left = size / TB_FLETCHER_STRIDE; left;) {
        size_t rounds = left < MOST_ROUNDS ? left : MOST_ROUNDS;
        uint32_t firsts[LANES] = {0};
        uint32_t seconds[LANES] = {0};
        for (size_t round = 0; round < rounds; round++, next += TB_FLETCHER_STRIDE) {
            uint16_t words[LANES];
            memcpy(words, next, sizeof words);
#pragma GCC unroll 1
            for (size_t lane = 0; lane < LANES; lane++) {
                firsts[lane] += words[lane];
                seconds[lane] += firsts[lane];
            }
        }
        second += first * rounds * LANES;
        for (size_t lane = 0; lane < LANES; lane++) {
            second += (uint64_t)seconds[lane] * LANES - lane * firsts[lane];
            first += firsts[lane];
            any |= firsts[lane];
        }
        first %= MODULUS;
        second %= MODULUS;
        left -= rounds;
    }
    return as_hdf5(second, any) << 16 | as_hdf5(first, any);
}
