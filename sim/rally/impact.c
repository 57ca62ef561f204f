#include "rally/impact.h"

// The change of velocity that stops a unit of slip: 2/5 for a shell, and 2/7 for a solid ball.
static double grip_share(const tb_rally_model *model)
{
    return model->inertia_factor / (1 + model->inertia_factor);
}

// The velocity of the ball's surface at the point of contact, along the face and relative to it.
static tb_vec slip_on(const tb_rally_model *model, tb_rally_face face, const tb_rally_ball *ball)
{
    tb_vec relative = tb_vec_subtract(ball->velocity, face.velocity);
    return tb_vec_add_scaled(tb_vec_tangent(relative, face.normal),
                             tb_vec_cross(ball->spin, face.normal), -model->radius);
}

tb_rally_contact tb_rally_impact(const tb_rally_model *model, tb_rally_surface surface,
                                 tb_rally_face face, tb_rally_ball *ball)
{
    double approach = -tb_vec_dot(tb_vec_subtract(ball->velocity, face.velocity), face.normal);
    if (!(approach > 0)) {
        return TB_RALLY_NO_CONTACT;
    }
    // Impulses are per unit of mass.
    double push = (1 + surface.restitution) * approach;
    tb_vec slip = slip_on(model, face, ball);
    double slip_speed = tb_vec_length(slip);
    bool grips = grip_share(model) * slip_speed <= surface.friction * push;
    tb_vec rub =
        tb_vec_scale(slip, grips ? -grip_share(model) : -surface.friction * push / slip_speed);

    ball->velocity = tb_vec_add(tb_vec_add_scaled(ball->velocity, face.normal, push), rub);
    ball->spin = tb_vec_add_scaled(ball->spin, tb_vec_cross(face.normal, rub),
                                   -1 / (model->inertia_factor * model->radius));
    return grips ? TB_RALLY_GRIPPED : TB_RALLY_SLID;
}

// An impulse J changes the spin by -(R / I) n x J. So the change of velocity fixes J, and the
// change of spin fixes how far the normal n leans away from it, within the cone of friction.
tb_rally_face tb_rally_face_for(const tb_rally_model *model, tb_rally_surface surface,
                                const tb_rally_ball *ball, tb_vec velocity, tb_vec spin)
{
    tb_vec kick = tb_vec_subtract(velocity, ball->velocity);
    double size = tb_vec_length(kick);
    if (size == 0) {
        return (tb_rally_face){{1, 0, 0}, ball->velocity};
    }
    tb_vec along = tb_vec_scale(kick, 1 / size);
    tb_vec lean = tb_vec_scale(tb_vec_cross(tb_vec_subtract(spin, ball->spin), along),
                               model->inertia_factor * model->radius / size);
    double sine = tb_vec_length(lean);
    double most = surface.friction / sqrt(1 + surface.friction * surface.friction);
    if (sine > most) {
        lean = tb_vec_scale(lean, most / sine);
        sine = most;
    }
    tb_vec normal = tb_vec_add_scaled(lean, along, sqrt(1 - sine * sine));

    // The face must close on the ball fast enough for the push, and outrun its surface for the rub.
    double closing = tb_vec_dot(kick, normal) / (1 + surface.restitution);
    tb_vec along_face = tb_vec_add_scaled(slip_on(model, (tb_rally_face){.normal = normal}, ball),
                                          tb_vec_tangent(kick, normal), 1 / grip_share(model));
    return (tb_rally_face){normal, tb_vec_add_scaled(along_face, normal,
                                                     tb_vec_dot(ball->velocity, normal) + closing)};
}
