// Flight through still air, by the explicit midpoint rule:
//
//     dv/dt = k |v|^2 (C_L l - C_D v/|v|) - g z,    k = rho pi R^2 / 2m,    l along spin x v
//     d(spin)/dt = -decay |v| spin
//
// The stages are inline and free of branches, so that a loop over many balls becomes vector code
// that does the very arithmetic of one ball alone.
#pragma once

#include "rally/lift.h"
#include "rally/model.h"

#define TB_RALLY_STAGE static inline __attribute__((always_inline))

static const double tb_rally_least_lift_speed = 0.05; // m/s; alpha means nothing near rest

// The flags are 1 or 0, and are doubles so that they fill a lane.
typedef struct {
    double drag, lift; // k C_D, and k times the scale of the lift
    double radius, gravity, spin_decay;
    double across;  // whether only the spin across the velocity counts in alpha
    double centred; // whether spin is taken at the middle of a step, and so to second order
} tb_rally_air;

// The air as one ball meets it.
typedef struct {
    double speed;
    tb_vec swirl; // spin x velocity
    double swirl_size;
    double rim, stream; // alpha is their ratio
} tb_rally_wind;

// `spin_rate` is the length of the spin, and `faded` the share of it that is left.
TB_RALLY_STAGE tb_rally_wind tb_rally_wind_on(tb_rally_air air, tb_vec velocity, double speed,
                                              tb_vec spin, double spin_rate, double faded)
{
    tb_vec swirl = tb_vec_cross(spin, velocity);
    double size = sqrt(tb_vec_dot(swirl, swirl) + 1e-200); // never zero, as it is divided by
    double squared = speed * speed;
    return (tb_rally_wind){speed, swirl, size,
                           .rim = air.radius * faded * (air.across != 0 ? size : spin_rate),
                           .stream = air.across != 0 ? squared : speed};
}

// The acceleration of lift is this, times the swirl.
TB_RALLY_STAGE double tb_rally_lift_gain(tb_rally_air air, tb_rally_wind wind,
                                         tb_rally_lift_piece piece)
{
    return air.lift * wind.speed * wind.speed *
           (piece.offset * wind.stream + piece.slope * wind.rim) /
           ((wind.stream + piece.bend * wind.rim) * wind.swirl_size);
}

TB_RALLY_STAGE tb_vec tb_rally_acceleration(tb_rally_air air, tb_rally_wind wind, tb_vec velocity,
                                            double lift_gain)
{
    tb_vec sum =
        tb_vec_add_scaled(tb_vec_scale(wind.swirl, lift_gain), velocity, -air.drag * wind.speed);
    sum.z -= air.gravity;
    return sum;
}

// The share of the spin that is left halfway through a step.
TB_RALLY_STAGE double tb_rally_midway_spin(tb_rally_air air, double speed, double step)
{
    return 1 - air.centred * air.spin_decay * (step / 2) * speed;
}

// The share that is left at its end: exp(-x), by a series that is exact to rounding below
// x = 0.005. In play x is about 0.0001.
TB_RALLY_STAGE double tb_rally_final_spin(tb_rally_air air, double midway_speed, double final_speed,
                                          double step)
{
    double x = air.spin_decay * step * (air.centred != 0 ? midway_speed : final_speed);
    double square = x * x;
    return 1 + (square * ((1. / 2 - x * (1. / 6)) + square * (1. / 24 - x * (1. / 120))) - x);
}

TB_RALLY_STAGE tb_vec tb_rally_final_position(tb_vec position, tb_vec velocity, tb_vec acceleration,
                                              double step)
{
    return tb_vec_add_scaled(position, tb_vec_add_scaled(velocity, acceleration, step / 2), step);
}

// A model, with what follows from it. It must not outlive the model.
typedef struct {
    const tb_rally_model *model;
    tb_rally_air air;
} tb_rally_court;

tb_rally_court tb_rally_court_of(const tb_rally_model *model);

// The air that a ball meets at this instant.
tb_rally_wind tb_rally_wind_now(const tb_rally_court *court, const tb_rally_ball *ball);
// Its spin ratio, which is 0 for a ball too slow to have lift.
double tb_rally_alpha(const tb_rally_court *court, const tb_rally_ball *ball);

// The ball after one step of any length, with nothing in its way.
tb_rally_ball tb_rally_fly(const tb_rally_court *court, const tb_rally_ball *ball, double step);
