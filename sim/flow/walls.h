// A body laid on a lattice: for each row, the spans of fluid and the links that the surface cuts.
// Nothing is stored for each node, and the kernels never ask whether a node is solid.
#pragma once

#include "flow/body.h"
#include "flow/lattice.h"

// The inner nodes begin <= x < end of a row, all of them fluid.
typedef struct {
    int begin, end;
} tb_flow_span;

// A link from a fluid node to a solid one.
typedef struct {
    int x;
    int direction; // into the solid
    float push;    // what the wall's motion adds to the population that returns
} tb_flow_link;

typedef struct {
    size_t span, link;
} tb_flow_row_start;

typedef struct {
    tb_flow_span *spans;
    tb_flow_link *links;
    tb_flow_row_start *starts; // row y runs from starts[y] up to starts[y + 1]
} tb_flow_walls;

// Returns false when memory runs out. Release the walls either way.
bool tb_flow_walls_init(tb_flow_walls *walls, const tb_flow_body *body, int width, int height);
void tb_flow_walls_release(tb_flow_walls *walls);

// Turns back the populations that left row y for the wall in the step before, ready for the
// collision of `step`. Returns their force on the body, less that of the pressure at rest, which is
// zero over a closed surface.
tb_flow_vector tb_flow_walls_bounce(const tb_flow_walls *walls, const tb_flow_lattice *lattice,
                                    int y, int64_t step);

// Whether the fluid of an inner row reaches both the inlet and the outlet.
static inline bool tb_flow_walls_open_ended(const tb_flow_walls *walls, int y, int width)
{
    size_t first = walls->starts[y].span;
    size_t end = walls->starts[y + 1].span;
    return first < end && walls->spans[first].begin == 1 && walls->spans[end - 1].end == width - 1;
}
