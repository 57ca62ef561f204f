#include "flow/lattice.h"

#include <stdlib.h>
#include <string.h>

// A row is nine lines of slots, end to end. A line holds the blocks of the inner nodes, after one
// more block that has room for this line's left edge and the right edge of the line before.
static ptrdiff_t line_pitch(int width)
{
    ptrdiff_t blocks = (width - 2 + TB_FLOW_BLOCK - 1) / TB_FLOW_BLOCK;
    return (blocks + 1) * TB_FLOW_BLOCK;
}

double tb_flow_lattice_bytes(int width, int height)
{
    double lines = TB_FLOW_DIRECTIONS * (height + 1.0); // the top row's links reach one higher
    return (lines * (double)line_pitch(width) + TB_FLOW_BLOCK) * sizeof(float);
}

// Both slots of a link are kept at the node that its direction of 1 to 4 points to.
static void place_slots(tb_flow_lattice *lattice, ptrdiff_t pitch)
{
    const ptrdiff_t first = TB_FLOW_BLOCK - 1; // x = 0, so that x = 1 starts a block
    ptrdiff_t *even = lattice->arrivals[0];
    ptrdiff_t *odd = lattice->arrivals[1];
    even[0] = odd[0] = first;
    for (int i = 1; i <= TB_FLOW_PAIRS; i++) {
        int back = tb_flow_opposite[i];
        ptrdiff_t neighbour = tb_flow_cx[i] + tb_flow_cy[i] * lattice->row_pitch;
        even[i] = first + i * pitch;
        odd[i] = first + back * pitch;
        even[back] = odd[i] + neighbour;
        odd[back] = even[i] + neighbour;
    }
}

bool tb_flow_lattice_init(tb_flow_lattice *lattice, int width, int height)
{
    *lattice = (tb_flow_lattice){.width = width, .height = height};
    double bytes = tb_flow_lattice_bytes(width, height);
    if (bytes >= (double)PTRDIFF_MAX) {
        return false;
    }
    lattice->bytes = (size_t)bytes;
    lattice->slots = aligned_alloc(TB_FLOW_BLOCK * sizeof(float), lattice->bytes);
    if (!lattice->slots) {
        return false;
    }
    memset(lattice->slots, 0, lattice->bytes);
    lattice->row_pitch = TB_FLOW_DIRECTIONS * line_pitch(width);
    place_slots(lattice, line_pitch(width));
    return true;
}

void tb_flow_lattice_release(tb_flow_lattice *lattice)
{
    free(lattice->slots);
}

tb_flow_node tb_flow_lattice_get(const tb_flow_lattice *lattice, int x, int y)
{
    return tb_flow_row_get(tb_flow_lattice_row(lattice, y, lattice->step), x);
}

void tb_flow_lattice_set(tb_flow_lattice *lattice, int x, int y, const tb_flow_node *node)
{
    tb_flow_row row = tb_flow_lattice_row(lattice, y, lattice->step);
    for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
        *tb_flow_leaving(row, i, x) = node->f[i];
    }
}
