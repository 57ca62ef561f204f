#include "marble/step.h"

#include "marble/flight.h"
#include "marble/ground.h"
#include "marble/impact.h"

static void announce(tb_marble_observer *observer, tb_marble_event_kind kind,
                     const tb_marble_state *state, double normal_speed, double impulse)
{
    if (observer) {
        tb_marble_event event = {state->time, kind, state->position, normal_speed, impulse};
        observer->happened(observer, &event);
    }
}

// The floor can only push, so it loses a ball that is moving or being pulled away from it.
static void take_off_if_free(const tb_marble_contact *floor, tb_vec gravity, tb_marble_state *state,
                             tb_marble_observer *observer)
{
    double climb = tb_vec_dot(state->velocity, floor->normal);
    if (state->grounded && (climb > 0 || tb_vec_dot(gravity, floor->normal) > 0)) {
        state->grounded = false;
        announce(observer, TB_MARBLE_TAKEOFF, state, climb, 0);
    }
}

static void land(const tb_marble_model *model, tb_vec gravity, tb_marble_state *state,
                 tb_marble_observer *observer)
{
    tb_marble_contact floor = tb_marble_floor_contact(model, state->position);
    state->position = tb_vec_add_scaled(state->position, floor.normal, -floor.gap);
    state->grounded = true;

    tb_marble_collision collision = tb_marble_collide(model, &floor, state);
    announce(observer, TB_MARBLE_LANDING, state, collision.approach, collision.impulse);
    if (collision.is_impact) {
        announce(observer, TB_MARBLE_IMPACT, state, collision.approach, collision.impulse);
    }
    take_off_if_free(&floor, gravity, state, observer);
}

static void inner_step(const tb_marble_model *model, tb_marble_state *state, tb_vec gravity,
                       double until, tb_marble_observer *observer)
{
    tb_marble_contact floor = tb_marble_floor_contact(model, state->position);
    take_off_if_free(&floor, gravity, state, observer);

    double remaining = until - state->time, span = remaining;
    bool arrives = false;
    if (state->grounded) {
        tb_marble_travel(model, &floor, gravity, state, &span);
    } else {
        arrives = tb_marble_fly(model, &floor, gravity, state, &span);
    }
    state->time = span < remaining ? fmin(state->time + span, until) : until;

    if (arrives) {
        land(model, gravity, state, observer);
    }
}

bool tb_marble_step(const tb_marble_model *model, tb_marble_state *state,
                    const tb_marble_input *input, double until, tb_marble_observer *observer)
{
    tb_vec gravity = tb_marble_effective_gravity(input);
    for (int taken = 0; state->time < until; taken++) {
        if (taken == TB_MARBLE_MAX_INNER_STEPS) {
            return false;
        }
        inner_step(model, state, gravity, until, observer);
        if (observer && !observer->moved(observer, state)) {
            break;
        }
    }
    return true;
}

tb_marble_state tb_marble_place(const tb_marble_model *model, tb_vec position, tb_vec velocity,
                                tb_vec spin)
{
    tb_marble_contact floor = tb_marble_floor_contact(model, position);
    return (tb_marble_state){
        .position = position,
        .velocity = velocity,
        .spin = spin,
        .orientation = tb_quat_identity(),
        .grounded = floor.gap <= 0 && tb_vec_dot(velocity, floor.normal) >= 0,
    };
}

bool tb_marble_is_at_rest(const tb_marble_model *model, const tb_marble_state *state,
                          const tb_marble_input *input)
{
    if (!state->grounded || tb_vec_dot(state->velocity, state->velocity) > 0 ||
        tb_vec_dot(state->spin, state->spin) > 0) {
        return false;
    }
    tb_marble_contact floor = tb_marble_floor_contact(model, state->position);
    return tb_marble_is_held(model, &floor, tb_marble_effective_gravity(input));
}
