// The vector instruction sets that kernels are built for. All of them give the same bits.
#pragma once

#include <stdbool.h>

typedef enum {
    TB_KERNEL_PORTABLE,
    TB_KERNEL_NEON,
    TB_KERNEL_AVX2,
    TB_KERNEL_AVX512,
    TB_KERNEL_COUNT,
} tb_kernel;

// "portable", "neon", "avx2" and "avx512", then NULL.
extern const char *const tb_kernel_names[TB_KERNEL_COUNT + 1];

// Whether this processor can run a kernel.
bool tb_kernel_supported(tb_kernel kernel);

// The widest kernel that this processor can run.
tb_kernel tb_kernel_best(void);
