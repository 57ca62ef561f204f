// 128-bit digests of runs, plans and results: SipHash-1-3 (Aumasson and Bernstein, 2012) with a
// zero key, over a stream of 64-bit words. They detect change; they are no defence against forgery.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t low, high;
} tb_digest;

typedef struct {
    uint64_t v[4];
    uint64_t words;
} tb_hasher;

tb_hasher tb_hash_start(void);
void tb_hash_word(tb_hasher *hasher, uint64_t word);
// By their bits, but with one spelling of NaN and one of zero.
void tb_hash_numbers(tb_hasher *hasher, const double *numbers, size_t count);
// With their length, so that "ab", "c" differs from "a", "bc".
void tb_hash_bytes(tb_hasher *hasher, const void *bytes, size_t size);
void tb_hash_text(tb_hasher *hasher, const char *text);
void tb_hash_digest(tb_hasher *hasher, tb_digest digest);
tb_digest tb_hash_finish(tb_hasher hasher);

static inline bool tb_digest_equal(tb_digest a, tb_digest b)
{
    return a.low == b.low && a.high == b.high;
}

typedef struct {
    char text[33];
} tb_hex;

tb_hex tb_digest_hex(tb_digest digest);
