// The board's geometry. The laws of contact see it only as the tangent plane nearest to the ball.
#pragma once

#include "marble/model.h"

typedef struct {
    tb_vec normal; // of unit length, from the surface towards the ball's centre
    double gap;    // between the surface and the ball
    const tb_marble_surface *surface;
} tb_marble_contact;

// The floor nearest to a ball whose centre is at `position`.
static inline tb_marble_contact tb_marble_floor_contact(const tb_marble_model *model,
                                                        tb_vec position)
{
    return (tb_marble_contact){{0, 0, 1}, position.z - model->ball.radius, &model->floor};
}

// The velocity at which a ball with this spin would roll.
static inline tb_vec tb_marble_rolling_velocity(tb_vec spin, tb_vec normal, double radius)
{
    return tb_vec_scale(tb_vec_cross(spin, normal), radius);
}

// The spin of a ball that rolls at this velocity.
static inline tb_vec tb_marble_rolling_spin(tb_vec velocity, tb_vec normal, double radius)
{
    return tb_vec_scale(tb_vec_cross(normal, velocity), 1 / radius);
}

// The velocity, along the surface, of the point of the ball that is nearest to it.
static inline tb_vec tb_marble_slip(const tb_marble_state *state, tb_vec normal, double radius)
{
    return tb_vec_subtract(tb_vec_tangent(state->velocity, normal),
                           tb_marble_rolling_velocity(state->spin, normal, radius));
}
