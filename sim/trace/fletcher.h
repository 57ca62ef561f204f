// HDF5's Fletcher-32 checksum, several times as fast as the library's own. With it, plain chunks go
// to and from the file directly, which takes a third off the cost of storing a short run.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TB_FLETCHER_STRIDE = 32 };

// `size` is a multiple of the stride.
uint32_t tb_fletcher32(const void *bytes, size_t size);
