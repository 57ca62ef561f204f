// The work on one row that is done in vectors. Every kernel is kernel_source.h at another width:
// each lane makes the same operations in the same order, so all give the same bits.
#pragma once

#include "core/cpu.h"
#include "flow/lattice.h"
#include "flow/walls.h"

typedef struct {
    // Streams and collides a span. Returns whether the density was positive at every node.
    bool (*collide)(tb_flow_row row, tb_flow_span span, const tb_flow_relaxation *relaxation);

    // Rewrites a span of the top or bottom edge as a stream at `speed`, from the row beside it.
    void (*rewrite_side)(tb_flow_row edge, tb_flow_row inner, tb_flow_span span, float speed);

    // Rewrites a row's first node as an inlet at `speed`, and its last as an outlet at density 1.
    void (*rewrite_ends)(tb_flow_row row, int width, float speed);
} tb_flow_kernel;

extern const tb_flow_kernel tb_flow_kernel_portable;
extern const tb_flow_kernel tb_flow_kernel_avx2;   // on x86-64 only
extern const tb_flow_kernel tb_flow_kernel_avx512; // on x86-64 only

// `kernel` is one that the processor supports.
const tb_flow_kernel *tb_flow_kernel_for(tb_kernel kernel);
