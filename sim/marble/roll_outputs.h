// The metrics, series and events of marble/roll. Vectors are in the board's frame.
// Only roll.c includes this.
#pragma once

#include "core/field.h"
#include "marble/roll_types.h"

static const char *const outcome_names[] = {"rest", "timeout", NULL};
static const char *const event_names[] = {"landing", "impact", "takeoff", NULL};

#define METRIC(member) offsetof(tb_marble_roll_metrics, member)
#define SERIES(member) offsetof(tb_marble_roll_sample, member)
#define EVENT(member) offsetof(tb_marble_event, member)

// clang-format off
static const tb_field metric_rows[] = {
    {"time", METRIC(last.time), "s", .about = "the time at which the run ended"},
    {"outcome", METRIC(outcome), .type = TB_CHOICE, .choices = outcome_names,
     .about = "rest if the ball ended still and held on a still board, or else timeout"},
    {"speed", METRIC(last.speed), "m/s", .about = "the final speed"},
    {"distance", METRIC(tally.distance), "m", .about = "the length of the path, in plan"},
    {"max_clearance", METRIC(tally.max_clearance), "m",
     .about = "the greatest height of the bottom of the ball above the board"},
    {"first_rebound", METRIC(tally.first_rebound), "m",
     .about = "the greatest clearance between the first and second landings; 0 if the ball did not "
              "rebound, and NaN if the run ended too soon to tell"},
    {"sinkage", METRIC(last.sinkage), "m", .about = "the final depth of the ball in the sand"},
    {"landings", METRIC(tally.landings), .type = TB_INTEGER,
     .about = "how many times the ball reached the floor from the air"},
    {"impacts", METRIC(tally.impacts), .type = TB_INTEGER,
     .about = "how many collisions were faster than contact.impact_speed"},
    {"air_time", METRIC(tally.air_time), "s", .about = "the whole time spent in flight"},
    {"position", METRIC(last.position), "m", .components = 3,
     .about = "the final position of the centre"},
    {"velocity", METRIC(last.velocity), "m/s", .components = 3, .about = "the final velocity"},
    {"spin", METRIC(last.spin), "rad/s", .components = 3, .about = "the final angular velocity"},
    {"clearance", METRIC(last.clearance), "m",
     .about = "the final height of the bottom of the ball above the board"},
    {"slip", METRIC(last.slip), "m/s",
     .about = "the final speed of the bottom of the ball along the board"},
    {"energy", METRIC(last.energy), "J", .about = "the final kinetic and gravitational energy"},
};

static const tb_field series_rows[] = {
    {"time", SERIES(time), "s", .about = "the time since the start"},
    {"position", SERIES(position), "m", .components = 3, .about = "the position of the centre"},
    {"velocity", SERIES(velocity), "m/s", .components = 3, .about = "the velocity of the centre"},
    {"spin", SERIES(spin), "rad/s", .components = 3, .about = "the angular velocity"},
    {"orientation", SERIES(orientation), .components = 4,
     .about = "the rotation since the start, as a quaternion whose scalar part is w"},
    {"clearance", SERIES(clearance), "m",
     .about = "the height of the bottom of the ball above the board"},
    {"speed", SERIES(speed), "m/s", .about = "the speed of the centre"},
    {"slip", SERIES(slip), "m/s", .about = "the speed of the bottom of the ball along the board"},
    {"energy", SERIES(energy), "J",
     .about = "kinetic and gravitational energy, which is 0 for a ball at rest on the origin"},
    {"load", SERIES(load), "N", .about = "the force of sustained contact, along the normal"},
    {"sinkage", SERIES(sinkage), "m", .about = "the depth of the ball in the sand"},
    {"effective_gravity", SERIES(effective_gravity), "m/s^2", .components = 3,
     .about = "gravity less the board's acceleration, over the step that ends here"},
};

static const tb_field event_rows[] = {
    {"time", EVENT(time), "s", .about = "when it happened"},
    {"kind", EVENT(kind), .type = TB_CHOICE, .choices = event_names,
     .about = "what happened; a bounce is a landing, an impact and a takeoff at one instant"},
    {"position", EVENT(position), "m", .components = 3, .about = "the position of the centre"},
    {"normal_speed", EVENT(normal_speed), "m/s",
     .about = "the speed towards the surface, or away from it in a takeoff"},
    {"impulse", EVENT(impulse), "N*s",
     .about = "the normal impulse of the collision; 0 in a takeoff"},
};
// clang-format on
