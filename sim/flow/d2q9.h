// The D2Q9 velocity set and its two-relaxation-time collision, in lattice units: nodes are 1 apart,
// a step takes 1, the fluid at rest has density 1, and the speed of sound is 1/√3.
//
// A population is stored less its weight, which is its value at rest. That spends the 24 bits of a
// float on the flow and not on a constant. Streaming and bounce-back are unchanged by it.
#pragma once

// Directions 1 to 4 are the opposites of 5 to 8. Pair p is the directions 1 + p and 5 + p.
enum { TB_FLOW_DIRECTIONS = 9, TB_FLOW_PAIRS = 4 };

static const int tb_flow_cx[TB_FLOW_DIRECTIONS] = {0, 1, 0, 1, -1, -1, 0, -1, 1};
static const int tb_flow_cy[TB_FLOW_DIRECTIONS] = {0, 0, 1, 1, 1, 0, -1, -1, -1};
static const int tb_flow_opposite[TB_FLOW_DIRECTIONS] = {0, 5, 6, 7, 8, 1, 2, 3, 4};
static const double tb_flow_weight[TB_FLOW_DIRECTIONS] = {
    4.0 / 9, 1.0 / 9, 1.0 / 9, 1.0 / 36, 1.0 / 36, 1.0 / 9, 1.0 / 9, 1.0 / 36, 1.0 / 36};

// The shares of the trace of ρuu in an equilibrium. Their roundings cancel in the sum over all
// directions; were the sixth rounded for itself, a moving fluid would slowly lose mass.
static const float tb_flow_third = 1.0F / 3;
static const float tb_flow_sixth = 2 * (1.0F / 3) - 0.5F;

typedef struct {
    double x, y;
} tb_flow_vector;

typedef struct {
    float f[TB_FLOW_DIRECTIONS];
} tb_flow_node;

typedef struct {
    double density;
    tb_flow_vector velocity;
} tb_flow_moments;

tb_flow_moments tb_flow_node_moments(const tb_flow_node *node);

// f = wρ (1 + 3 c·u + 9/2 (c·u)² − 3/2 u²)
tb_flow_node tb_flow_equilibrium(tb_flow_moments moments);

// The collision splits each pair of opposite populations into an even half-sum and an odd
// half-difference, and relaxes them towards equilibrium at the rates ω₊ = 1/τ₊ and ω₋ = 1/τ₋.
// These are its coefficients for a pair along an axis; a diagonal has a quarter of the gains.
typedef struct {
    float even_keep; // (1 − ω₊) / 2
    float even_gain; // ω₊ / 9
    float odd_keep;  // (1 − ω₋) / 2
    float odd_gain;  // ω₋ / 3
} tb_flow_relaxation;

// The viscosity sets τ₊ = 3ν + ½. Then (τ₊ − ½)(τ₋ − ½) = 3/16 sets τ₋, which puts a straight
// bounce-back wall halfway between nodes at any viscosity (Ginzburg and d'Humières, 2003).
tb_flow_relaxation tb_flow_relaxation_for(double viscosity);

// The viscosity that the coefficients give, now that they are rounded to single precision.
double tb_flow_relaxation_viscosity(const tb_flow_relaxation *relaxation);
