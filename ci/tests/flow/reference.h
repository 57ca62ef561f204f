// The method written plainly, for the fast solver to be held to: two arrays, one node at a time,
// one stage after another. It rounds in the same order as the kernels, so every bit has to agree.
#pragma once

#include "flow/solver.h"

typedef struct {
    tb_flow_problem problem;
    tb_flow_relaxation rates;
    tb_flow_node *nodes, *before; // after the latest step and the one before it, row by row
} reference;

// Starts with the fluid at rest.
reference reference_create(const tb_flow_problem *problem);
void reference_destroy(reference *flow);

static inline tb_flow_node *reference_node(const reference *flow, int x, int y)
{
    return &flow->nodes[y * flow->problem.width + x];
}

// Takes one step, and returns the force on the body.
tb_flow_vector reference_step(reference *flow);

// The three things that can happen to a node.
tb_flow_node reference_collide(const tb_flow_node *arrived, tb_flow_relaxation rates);
tb_flow_node reference_stream_edge(const tb_flow_node *inner, float speed);
tb_flow_node reference_outlet_edge(const tb_flow_node *inner);
