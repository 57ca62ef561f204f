// A stream towards +x past a body, by the lattice Boltzmann method. A step streams, bounces off the
// walls and collides the inner nodes, and then rewrites the outermost ones from their neighbours.
#pragma once

#include "core/snapshot.h"
#include "flow/kernel.h"

// The most steps in one pass over the lattice. A row takes them all while it is in cache.
enum { TB_FLOW_PASS_STEPS = 8 };

typedef struct {
    int width, height; // in nodes, 3 or more
    double viscosity;
    double speed; // at the inlet, the top and the bottom
    // Outlives the solver. It keeps off the two outermost rings of nodes, or fills whole rows.
    const tb_flow_body *body;
} tb_flow_problem;

// What one step found, in one row or in all of them.
typedef struct {
    tb_flow_vector force; // on the body
    bool broke_down;      // some density was not positive
    int x, y;             // if so, the thinnest node of the lowest, leftmost span that had one
} tb_flow_outcome;

typedef struct {
    tb_flow_problem problem;
    const tb_flow_kernel *kernel;
    tb_flow_relaxation relaxation;
    tb_flow_lattice lattice;
    tb_flow_walls walls;
    tb_flow_outcome (*row_outcomes)[TB_FLOW_PASS_STEPS];
} tb_flow_solver;

// The memory that a solver holds, but for its wall links.
double tb_flow_solver_bytes(int width, int height);

// Starts with the fluid at rest. Returns NULL when memory runs out.
tb_flow_solver *tb_flow_solver_create(const tb_flow_problem *problem, const tb_flow_kernel *kernel);
void tb_flow_solver_destroy(tb_flow_solver *solver);

// Takes 1 to TB_FLOW_PASS_STEPS steps on up to `threads` threads, and gives the outcome of each.
void tb_flow_solver_pass(tb_flow_solver *solver, int steps, int threads, tb_flow_outcome *outcomes);

void tb_flow_solver_snapshot(tb_flow_solver *solver, tb_snapshot *snapshot);
