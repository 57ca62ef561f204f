#include "reference.h"

#include <stdlib.h>

// All that an equilibrium depends on, and linearly: ρ − 1, j = ρu, and a multiple of ρuu.
typedef struct {
    float excess, jx, jy;
    float xx, yy, xy;
} moments;

static moments moments_of(const tb_flow_node *node)
{
    const float *f = node->f;
    float rising = f[3] - f[7];
    float falling = f[4] - f[8];
    return (moments){
        .excess = (f[0] + ((f[1] + f[5]) + (f[2] + f[6]))) + ((f[3] + f[7]) + (f[4] + f[8])),
        .jx = (f[1] - f[5]) + (rising - falling),
        .jy = (f[2] - f[6]) + (rising + falling),
    };
}

// Each part of the populations becomes (1 − ω) of itself and ω of the equilibrium of `m`.
// `flux_gain` turns m.xx, m.yy and m.xy into ω₊ ρuu / 2.
static tb_flow_node relax(const tb_flow_node *node, tb_flow_relaxation rates, moments m,
                          float flux_gain)
{
    float mass = rates.even_gain * m.excess;
    float trace = (m.xx + m.yy) * flux_gain;
    float shear = 0.5F * m.xy * flux_gain;
    const float flux[TB_FLOW_PAIRS] = {m.xx * flux_gain, m.yy * flux_gain, shear, -shear};
    const float along[TB_FLOW_PAIRS] = {m.jx, m.jy, m.jx + m.jy, m.jy - m.jx};

    tb_flow_node out;
    out.f[0] = 2 * rates.even_keep * node->f[0] + 4 * (mass - tb_flow_third * trace);
    for (int p = 0; p < TB_FLOW_PAIRS; p++) {
        bool diagonal = p >= 2;
        float isotropic =
            diagonal ? mass / 4 + tb_flow_sixth * trace : mass - tb_flow_third * trace;
        float odd_gain = diagonal ? rates.odd_gain / 4 : rates.odd_gain;
        float forth = node->f[1 + p];
        float back = node->f[5 + p];
        float even = rates.even_keep * (forth + back) + flux[p] + isotropic;
        float odd = rates.odd_keep * (forth - back) + odd_gain * along[p];
        out.f[1 + p] = even + odd;
        out.f[5 + p] = even - odd;
    }
    return out;
}

tb_flow_node reference_collide(const tb_flow_node *arrived, tb_flow_relaxation rates)
{
    moments m = moments_of(arrived);
    m.xx = m.jx * m.jx;
    m.yy = m.jy * m.jy;
    m.xy = m.jx * m.jy;
    return relax(arrived, rates, m, 4.5F * rates.even_gain / (1 + m.excess));
}

// A node with its own equilibrium taken away, and that of ρ = 1 + excess and (u, v) added.
static tb_flow_node exchange_equilibrium(const tb_flow_node *node, float excess, float u, float v)
{
    const tb_flow_relaxation keep_all_add_all = {0.5F, 1.0F / 9, 0.5F, 1.0F / 3};
    moments old = moments_of(node);
    float old_u = old.jx / (1 + old.excess);
    float old_v = old.jy / (1 + old.excess);
    float jx = u * (1 + excess);
    float jy = v * (1 + excess);
    moments change = {
        .excess = excess - old.excess,
        .jx = jx - old.jx,
        .jy = jy - old.jy,
        .xx = jx * u - old.jx * old_u,
        .yy = jy * v - old.jy * old_v,
        .xy = jx * v - old.jx * old_v,
    };
    return relax(node, keep_all_add_all, change, 0.5F);
}

tb_flow_node reference_stream_edge(const tb_flow_node *inner, float speed)
{
    return exchange_equilibrium(inner, moments_of(inner).excess, speed, 0);
}

tb_flow_node reference_outlet_edge(const tb_flow_node *inner)
{
    moments m = moments_of(inner);
    return exchange_equilibrium(inner, 0, m.jx / (1 + m.excess), m.jy / (1 + m.excess));
}

// What arrives at a fluid node: from each fluid neighbour what it sent, and from each solid one the
// node's own population, turned back. Adds the momentum that the wall takes to `force`.
static tb_flow_node stream(const reference *flow, int x, int y, tb_flow_vector *force)
{
    const tb_flow_body *body = flow->problem.body;
    int width = flow->problem.width;
    tb_flow_node arrived;
    for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
        int cx = tb_flow_cx[i];
        int cy = tb_flow_cy[i];
        int back = tb_flow_opposite[i];
        if (!body->covers(body, x + cx, y + cy)) {
            arrived.f[back] = flow->before[(y + cy) * width + x + cx].f[back];
            continue;
        }
        tb_flow_vector wall = body->velocity(body, x + 0.5 * cx, y + 0.5 * cy);
        float outgoing = flow->before[y * width + x].f[i];
        arrived.f[back] = outgoing - (float)(6 * tb_flow_weight[i] * (cx * wall.x + cy * wall.y));
        force->x += cx * ((double)outgoing + (double)arrived.f[back]);
        force->y += cy * ((double)outgoing + (double)arrived.f[back]);
    }
    return arrived;
}

// Rows go first, so that the columns own the corners.
static void rewrite_edges(reference *flow)
{
    int right = flow->problem.width - 1;
    int top = flow->problem.height - 1;
    float speed = (float)flow->problem.speed;
    for (int x = 1; x < right; x++) {
        *reference_node(flow, x, 0) = reference_stream_edge(reference_node(flow, x, 1), speed);
        *reference_node(flow, x, top) =
            reference_stream_edge(reference_node(flow, x, top - 1), speed);
    }
    for (int y = 0; y <= top; y++) {
        *reference_node(flow, 0, y) = reference_stream_edge(reference_node(flow, 1, y), speed);
        *reference_node(flow, right, y) = reference_outlet_edge(reference_node(flow, right - 1, y));
    }
}

tb_flow_vector reference_step(reference *flow)
{
    tb_flow_node *spare = flow->before;
    flow->before = flow->nodes;
    flow->nodes = spare;

    const tb_flow_body *body = flow->problem.body;
    tb_flow_vector force = {0, 0};
    for (int y = 1; y < flow->problem.height - 1; y++) {
        tb_flow_vector on_row = {0, 0};
        for (int x = 1; x < flow->problem.width - 1; x++) {
            if (!body->covers(body, x, y)) {
                tb_flow_node arrived = stream(flow, x, y, &on_row);
                *reference_node(flow, x, y) = reference_collide(&arrived, flow->rates);
            }
        }
        force.x += on_row.x;
        force.y += on_row.y;
    }
    rewrite_edges(flow);
    return force;
}

reference reference_create(const tb_flow_problem *problem)
{
    size_t count = (size_t)problem->width * (size_t)problem->height;
    reference flow = {
        .problem = *problem,
        .rates = tb_flow_relaxation_for(problem->viscosity),
        .nodes = calloc(count, sizeof(tb_flow_node)),
        .before = calloc(count, sizeof(tb_flow_node)),
    };
    if (!flow.nodes || !flow.before) {
        abort();
    }
    return flow;
}

void reference_destroy(reference *flow)
{
    free(flow->nodes);
    free(flow->before);
}
