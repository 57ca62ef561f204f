#include "flow/grids.h"

#include <math.h>

static tb_flow_moments flow_at(const tb_flow_solver *solver, int x, int y)
{
    const tb_flow_body *body = solver->problem.body;
    if (body->covers(body, x, y)) {
        return (tb_flow_moments){1, body->velocity(body, x, y)};
    }
    tb_flow_node node = tb_flow_lattice_get(&solver->lattice, x, y);
    return tb_flow_node_moments(&node);
}

static double vorticity_at(const tb_flow_solver *solver, int x, int y)
{
    int left = x - (x > 0);
    int right = x + (x < solver->problem.width - 1);
    int below = y - (y > 0);
    int above = y + (y < solver->problem.height - 1);
    double dv = flow_at(solver, right, y).velocity.y - flow_at(solver, left, y).velocity.y;
    double du = flow_at(solver, x, above).velocity.x - flow_at(solver, x, below).velocity.x;
    return dv / (right - left) - du / (above - below);
}

void tb_flow_paint_density(const tb_flow_solver *solver, float *values)
{
    for (int y = 0; y < solver->problem.height; y++) {
        for (int x = 0; x < solver->problem.width; x++) {
            *values++ = (float)flow_at(solver, x, y).density;
        }
    }
}

void tb_flow_paint_velocity(const tb_flow_solver *solver, float *values)
{
    for (int y = 0; y < solver->problem.height; y++) {
        for (int x = 0; x < solver->problem.width; x++) {
            tb_flow_vector u = flow_at(solver, x, y).velocity;
            *values++ = (float)u.x;
            *values++ = (float)u.y;
        }
    }
}

void tb_flow_paint_vorticity(const tb_flow_solver *solver, float *values)
{
    for (int y = 0; y < solver->problem.height; y++) {
        for (int x = 0; x < solver->problem.width; x++) {
            *values++ = (float)vorticity_at(solver, x, y);
        }
    }
}

double tb_flow_peak_mach(const tb_flow_solver *solver)
{
    const tb_flow_body *body = solver->problem.body;
    double peak = 0;
    for (int y = 0; y < solver->problem.height; y++) {
        for (int x = 0; x < solver->problem.width; x++) {
            if (!body->covers(body, x, y)) {
                tb_flow_vector u = flow_at(solver, x, y).velocity;
                peak = fmax(peak, u.x * u.x + u.y * u.y);
            }
        }
    }
    return sqrt(3 * peak);
}
