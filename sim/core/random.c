#include "core/random.h"

#include <math.h>

#include "core/maths.h"

void tb_philox(uint64_t key, uint32_t words[4])
{
    uint32_t keys[2] = {(uint32_t)key, (uint32_t)(key >> 32)};
    for (int round = 0; round < 10; round++) {
        uint64_t first = UINT64_C(0xD2511F53) * words[0];
        uint64_t second = UINT64_C(0xCD9E8D57) * words[2];
        words[0] = (uint32_t)(second >> 32) ^ words[1] ^ keys[0];
        words[1] = (uint32_t)second;
        words[2] = (uint32_t)(first >> 32) ^ words[3] ^ keys[1];
        words[3] = (uint32_t)first;
        keys[0] += 0x9E3779B9; // the fraction of the golden ratio
        keys[1] += 0xBB67AE85; // the fraction of sqrt(3)
    }
}

uint64_t tb_random_bits(tb_random *stream)
{
    uint32_t words[4] = {(uint32_t)stream->drawn, (uint32_t)(stream->drawn >> 32), 0, 0};
    stream->drawn++;
    tb_philox(stream->key, words);
    return (uint64_t)words[1] << 32 | words[0];
}

double tb_random_uniform(tb_random *stream)
{
    return (double)(tb_random_bits(stream) >> 11) * 0x1p-53;
}

double tb_random_between(tb_random *stream, double low, double high)
{
    return low + (high - low) * tb_random_uniform(stream);
}

// Box and Muller (1958).
double tb_random_normal(tb_random *stream)
{
    double radius = sqrt(-2 * tb_log(1 - tb_random_uniform(stream)));
    return radius * tb_cos(2 * TB_PI * tb_random_uniform(stream));
}
