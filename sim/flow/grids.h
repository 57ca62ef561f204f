// The flow at every node, row by row from y = 0. A solid node has the body's velocity and
// density 1.
#pragma once

#include "flow/solver.h"

void tb_flow_paint_density(const tb_flow_solver *solver, float *values);

// Two values for each node: x, then y.
void tb_flow_paint_velocity(const tb_flow_solver *solver, float *values);

// ∂v/∂x − ∂u/∂y, positive anticlockwise, by central differences, and one-sided ones at the edges.
void tb_flow_paint_vorticity(const tb_flow_solver *solver, float *values);

// The greatest speed of the fluid, over that of sound.
double tb_flow_peak_mach(const tb_flow_solver *solver);
