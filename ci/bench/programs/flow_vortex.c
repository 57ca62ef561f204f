// Our solver on the flow that Palabos is timed on. Prints its error.
#include <stdio.h>

#include "flow/solver.h"
#include "vortex.h"

static bool covers_nothing(const tb_flow_body *self, int x, int y)
{
    (void)self, (void)x, (void)y;
    return false;
}

int main(void)
{
    const tb_flow_body no_body = {.covers = covers_nothing};
    tb_flow_problem problem = {VORTEX_WIDTH, VORTEX_HEIGHT, vortex_viscosity, vortex_stream,
                               &no_body};
    tb_flow_solver *solver = tb_flow_solver_create(&problem, tb_flow_kernel_for(tb_kernel_best()));
    if (!solver) {
        return 1;
    }
    for (int y = 0; y < VORTEX_HEIGHT; y++) {
        for (int x = 0; x < VORTEX_WIDTH; x++) {
            vortex_flow at = vortex_at(x, y, 0);
            tb_flow_node node = tb_flow_equilibrium((tb_flow_moments){at.density, {at.u, at.v}});
            tb_flow_lattice_set(&solver->lattice, x, y, &node);
        }
    }
    for (int left = VORTEX_STEPS; left > 0; left -= TB_FLOW_PASS_STEPS) {
        tb_flow_outcome outcomes[TB_FLOW_PASS_STEPS];
        tb_flow_solver_pass(solver, left < TB_FLOW_PASS_STEPS ? left : TB_FLOW_PASS_STEPS, 1,
                            outcomes);
    }
    vortex_score score = {0, 0};
    for (int y = 0; y < VORTEX_HEIGHT; y++) {
        for (int x = 0; x < VORTEX_WIDTH; x++) {
            tb_flow_node node = tb_flow_lattice_get(&solver->lattice, x, y);
            tb_flow_vector u = tb_flow_node_moments(&node).velocity;
            vortex_score_add(&score, x, y, u.x, u.y);
        }
    }
    printf("{\"error\": %g}\n", vortex_error(&score));
    tb_flow_solver_destroy(solver);
    return 0;
}
