// The arithmetic of the collision and of the edges, on LANES neighbouring nodes at once.
//
// With j = ρu, and less the weight w, the equilibrium has
//   an odd part    3 w c·j
//   an even part   w (ρ − 1) + w (9/2 (c·j)² − 3/2 j²) / ρ
//
// There is no fused multiply-add: WebAssembly and older x86 processors lack it, and would be many
// times slower at giving the same bits.
#pragma once

#include "flow/d2q9.h"
#include "flow/lanes.h"

typedef struct {
    lanes f[TB_FLOW_DIRECTIONS];
} nodes;

// Populations by their parts: pair p is even[p] ± odd[p].
typedef struct {
    lanes rest, even[TB_FLOW_PAIRS], odd[TB_FLOW_PAIRS];
} parts;

typedef struct {
    lanes excess; // ρ − 1
    lanes jx, jy;
} moments;

// A symmetric tensor, such as j j.
typedef struct {
    lanes xx, yy, xy;
} tensor;

// Gives each pair's sum and difference, which are twice its parts.
INLINE parts split(const nodes *in)
{
    parts doubled = {.rest = in->f[0]};
    UNROLLED for (int p = 0; p < TB_FLOW_PAIRS; p++)
    {
        doubled.even[p] = in->f[1 + p] + in->f[5 + p];
        doubled.odd[p] = in->f[1 + p] - in->f[5 + p];
    }
    return doubled;
}

INLINE nodes join(const parts *in)
{
    nodes out;
    out.f[0] = in->rest;
    UNROLLED for (int p = 0; p < TB_FLOW_PAIRS; p++)
    {
        out.f[1 + p] = in->even[p] + in->odd[p];
        out.f[5 + p] = in->even[p] - in->odd[p];
    }
    return out;
}

INLINE moments moments_of(const parts *doubled)
{
    const lanes *sum = doubled->even;
    const lanes *difference = doubled->odd;
    return (moments){
        .excess = (doubled->rest + (sum[0] + sum[1])) + (sum[2] + sum[3]),
        .jx = difference[0] + (difference[2] - difference[3]),
        .jy = difference[1] + (difference[2] + difference[3]),
    };
}

// Keeps (1 − ω) of each part, and adds ω₋ of the odd equilibrium.
INLINE parts keep_and_add_odd(const parts *doubled, lanes jx, lanes jy, tb_flow_relaxation rates)
{
    const lanes along[TB_FLOW_PAIRS] = {jx, jy, jx + jy, jy - jx};
    const float share[TB_FLOW_PAIRS] = {1, 1, 0.25F, 0.25F}; // of the weight along an axis
    parts out = {.rest = (2 * rates.even_keep) * doubled->rest};
    UNROLLED for (int p = 0; p < TB_FLOW_PAIRS; p++)
    {
        out.even[p] = rates.even_keep * doubled->even[p];
        out.odd[p] = rates.odd_keep * doubled->odd[p] + (share[p] * rates.odd_gain) * along[p];
    }
    return out;
}

// Adds ω₊ of the even equilibrium, given mass = ω₊ (ρ − 1) / 9 and scale × jj = ω₊ j j / 2ρ.
INLINE parts add_even(parts out, lanes mass, tensor jj, lanes scale)
{
    lanes trace = (jj.xx + jj.yy) * scale;
    lanes shear = (0.5F * jj.xy) * scale;
    lanes axial = mass - tb_flow_third * trace;
    lanes diagonal = 0.25F * mass + tb_flow_sixth * trace;
    out.rest += 4 * axial;
    out.even[0] = (out.even[0] + scale * jj.xx) + axial;
    out.even[1] = (out.even[1] + scale * jj.yy) + axial;
    out.even[2] = (out.even[2] + shear) + diagonal;
    out.even[3] = (out.even[3] - shear) + diagonal;
    return out;
}

// A collision in two halves: all that can be done while dividing by the density, and the rest.
typedef struct {
    parts so_far;
    lanes mass, jx, jy, scale;
    lane_mask healthy; // where the density is positive
} collision;

INLINE collision begin_collision(const nodes *in, tb_flow_relaxation rates)
{
    parts doubled = split(in);
    moments m = moments_of(&doubled);
    return (collision){
        .scale = (4.5F * rates.even_gain) / (1 + m.excess),
        .healthy = m.excess > -1,
        .so_far = keep_and_add_odd(&doubled, m.jx, m.jy, rates),
        .mass = rates.even_gain * m.excess,
        .jx = m.jx,
        .jy = m.jy,
    };
}

INLINE nodes finish_collision(const collision *begun)
{
    tensor jj = {begun->jx * begun->jx, begun->jy * begun->jy, begun->jx * begun->jy};
    parts out = add_even(begun->so_far, begun->mass, jj, begun->scale);
    return join(&out);
}

// Non-equilibrium extrapolation (Guo, Zheng and Shi, 2002): an edge node is its inner neighbour
// with one equilibrium exchanged for another. At an outlet the new one has density 1 and the
// neighbour's velocity; elsewhere it has the neighbour's density and the velocity (speed, 0).
//
// An equilibrium is linear in ρ, ρu and ρuu, so the exchange adds the equilibrium of their changes.
INLINE nodes extrapolate(const nodes *inner, lane_mask outlet, float speed)
{
    const tb_flow_relaxation keep_all_add_all = {0.5F, 1.0F / 9, 0.5F, 1.0F / 3};
    const lanes zero = {0};
    parts doubled = split(inner);
    moments old = moments_of(&doubled);
    lanes density = 1 + old.excess;
    lanes old_u = old.jx / density;
    lanes old_v = old.jy / density;

    lanes u = lanes_choose(outlet, old_u, lanes_fill(speed));
    lanes v = lanes_choose(outlet, old_v, zero);
    lanes jx = lanes_choose(outlet, old_u, speed * density);
    lanes jy = v;
    lanes gained = lanes_choose(outlet, -old.excess, zero);
    tensor flux = {jx * u - old.jx * old_u, jy * v - old.jy * old_v, jx * v - old.jx * old_v};

    parts out = keep_and_add_odd(&doubled, jx - old.jx, jy - old.jy, keep_all_add_all);
    out = add_even(out, keep_all_add_all.even_gain * gained, flux, lanes_fill(0.5F));
    return join(&out);
}
