#include "flow/d2q9.h"

#include <math.h>

tb_flow_moments tb_flow_node_moments(const tb_flow_node *node)
{
    double density = 1;
    tb_flow_vector momentum = {0, 0};
    for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
        double f = (double)node->f[i];
        density += f;
        momentum.x += tb_flow_cx[i] * f;
        momentum.y += tb_flow_cy[i] * f;
    }
    return (tb_flow_moments){density, {momentum.x / density, momentum.y / density}};
}

tb_flow_node tb_flow_equilibrium(tb_flow_moments moments)
{
    tb_flow_vector u = moments.velocity;
    tb_flow_node node;
    for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
        double along = tb_flow_cx[i] * u.x + tb_flow_cy[i] * u.y;
        double shape = 1 + 3 * along + 4.5 * along * along - 1.5 * (u.x * u.x + u.y * u.y);
        node.f[i] = (float)(tb_flow_weight[i] * (moments.density * shape - 1));
    }
    return node;
}

// A gain is a multiple of 2⁻²⁴, so that the `keep` made from it is exact. Were the two rounded
// apart, every collision would scale mass and momentum by the same small error, and they would
// drift.
static double round_gain(double gain)
{
    return round(gain * 0x1p24) * 0x1p-24;
}

tb_flow_relaxation tb_flow_relaxation_for(double viscosity)
{
    double even_time = 0.5 + 3 * viscosity;
    double odd_time = 0.5 + (3.0 / 16) / (3 * viscosity);
    double even_gain = round_gain(1 / (9 * even_time));
    double odd_gain = round_gain(1 / (3 * odd_time));
    return (tb_flow_relaxation){
        .even_keep = (float)((1 - 9 * even_gain) / 2),
        .even_gain = (float)even_gain,
        .odd_keep = (float)((1 - 3 * odd_gain) / 2),
        .odd_gain = (float)odd_gain,
    };
}

double tb_flow_relaxation_viscosity(const tb_flow_relaxation *relaxation)
{
    return (1 / (9 * (double)relaxation->even_gain) - 0.5) / 3;
}
