// The populations of a rectangular lattice, held once and streamed in place.
//
// A link between two nodes carries one population each way, and has two slots. In a step, a node
// takes the population that arrives along each of its links, collides, and puts the one that leaves
// along that link in the slot it has just emptied. In the next step the two ends of the link use
// each other's slots, and that is all the streaming there is (Lehmann's "esoteric pull", 2022).
//
// So in any one step a slot belongs to one node, and a row may take a step as soon as it and the
// two rows beside it have taken the one before. The layout is the same for every kernel.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "flow/d2q9.h"

// The nodes of a row from x = 1 lie in aligned blocks of this many, the widest vector of any
// kernel. The last block is padded, so a kernel can always load a whole vector.
enum { TB_FLOW_BLOCK = 16 };

typedef struct {
    int width, height; // in nodes, with the edges
    int64_t step;      // how many every row has taken
    float *slots;
    size_t bytes;
    ptrdiff_t row_pitch;
    ptrdiff_t arrivals[2][TB_FLOW_DIRECTIONS]; // in even and odd steps; see tb_flow_row
} tb_flow_lattice;

// One row as one step sees it.
typedef struct {
    float *origin;
    const ptrdiff_t *arrivals; // from `origin` to the slots of the node at x = 0
} tb_flow_row;

double tb_flow_lattice_bytes(int width, int height);

// Starts at step 0 with the fluid at rest. Returns false when memory runs out.
bool tb_flow_lattice_init(tb_flow_lattice *lattice, int width, int height);
void tb_flow_lattice_release(tb_flow_lattice *lattice);

// The populations that left a node in the latest step: those after its collision.
tb_flow_node tb_flow_lattice_get(const tb_flow_lattice *lattice, int x, int y);
void tb_flow_lattice_set(tb_flow_lattice *lattice, int x, int y, const tb_flow_node *node);

static inline tb_flow_row tb_flow_lattice_row(const tb_flow_lattice *lattice, int y, int64_t step)
{
    return (tb_flow_row){lattice->slots + y * lattice->row_pitch, lattice->arrivals[step & 1]};
}

// Where the population moving in `direction` is found before the collision of node x.
static inline float *tb_flow_arriving(tb_flow_row row, int direction, int x)
{
    return row.origin + row.arrivals[direction] + x;
}

// Where it is put after the collision.
static inline float *tb_flow_leaving(tb_flow_row row, int direction, int x)
{
    return tb_flow_arriving(row, tb_flow_opposite[direction], x);
}

static inline tb_flow_node tb_flow_row_get(tb_flow_row row, int x)
{
    tb_flow_node node;
    for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
        node.f[i] = *tb_flow_leaving(row, i, x);
    }
    return node;
}
