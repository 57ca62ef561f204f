// The parameters of marble/roll. Ranges reach far beyond real use, and keep all arithmetic finite.
// Only roll.c includes this.
#pragma once

#include "core/field.h"
#include "marble/board.h"
#include "marble/roll_types.h"

static void derive_edition(void *params)
{
    tb_marble_roll_params *p = params;
    switch (p->board) {
    case TB_MARBLE_FLAT: p->edition = TB_MARBLE_RELIEF_EDITION; break;
    }
}

static void derive_ball(void *params)
{
    tb_marble_roll_params *p = params;
    p->model.ball.radius = tb_marble_stock_radius(p->ball, p->edition);
    p->model.ball.inertia_factor = tb_marble_stock_inertia_factor(p->ball);
    p->ball_density = tb_marble_stock_density(p->ball);
}

static void derive_mass(void *params)
{
    tb_marble_roll_params *p = params;
    p->model.ball.mass = tb_marble_stock_mass(p->ball, p->model.ball.radius, p->ball_density);
}

static void derive_floor(void *params)
{
    tb_marble_roll_params *p = params;
    p->model.floor.coefficients =
        tb_marble_stock_coefficients(p->ball, p->floor, p->model.ball.radius);
    p->model.floor.sand.depth = p->floor == TB_MARBLE_SAND ? 5e-3 : 0;
}

static void derive_spin(void *params)
{
    tb_marble_roll_params *p = params;
    p->start.spin = (tb_vec){0};
    if (p->start.rolling) {
        tb_vec up = {0, 0, 1};
        p->start.spin = tb_marble_rolling_spin(p->start.velocity, up, p->model.ball.radius);
    }
}

static const char *const board_names[] = {"flat", NULL};

#define AT(member) offsetof(tb_marble_roll_params, member)
#define COEFFICIENT(member) AT(model.floor.coefficients.member)
#define SAND(member) AT(model.floor.sand.member)

// clang-format off
static const tb_field param_rows[] = {
    {"board", AT(board), .type = TB_CHOICE, .choices = board_names,
     .about = "the shape of the board; a flat one has no edges and no limit to its tilt"},
    {"edition", AT(edition), .type = TB_CHOICE, .choices = tb_marble_edition_names,
     .follows = "board", .derive = derive_edition,
     .about = "the set of ball sizes; the maze's has larger steel and rubber balls"},
    {"ball", AT(ball), .type = TB_CHOICE, .choices = tb_marble_ball_names,
     .about = "the stock ball, which sets the defaults of ball.* and contact.*"},
    {"floor", AT(floor), .type = TB_CHOICE, .choices = tb_marble_floor_names,
     .about = "the stock floor, which sets the defaults of contact.* and sand.depth"},

    {"duration", AT(duration), "s", .range = TB_ABOVE_UP_TO(0, 1e5), .fallback = {10},
     .about = "how long the run lasts"},
    {"stop_at_rest", AT(stop_at_rest), .type = TB_FLAG,
     .about = "whether the run ends early, once the ball is at rest with no toss to come"},
    {"time_step", AT(time_step), "s", .range = TB_BETWEEN(1e-7, 0.01), .fallback = {1.0 / 960},
     .about = "the longest step; speed, landings and changes of input divide it further"},
    {"gravity", AT(model.gravity), "m/s^2", .range = TB_BETWEEN(1e-6, 1e4), .fallback = {9.81},
     .about = "the acceleration of free fall"},

    {"ball.radius", AT(model.ball.radius), "m", .range = TB_BETWEEN(1e-5, 10),
     .follows = "ball edition", .derive = derive_ball,
     .about = "the radius of the ball"},
    {"ball.inertia_factor", AT(model.ball.inertia_factor), .range = TB_BETWEEN(0.01, 1),
     .follows = "ball", .derive = derive_ball,
     .about = "the moment of inertia over mass times radius squared: 2/5 if solid, 2/3 if hollow"},
    {"ball.density", AT(ball_density), "kg/m^3", .range = TB_BETWEEN(1e-3, 1e5),
     .follows = "ball", .derive = derive_ball,
     .about = "the mean density of the ball, which serves only to set the default of ball.mass"},
    {"ball.mass", AT(model.ball.mass), "kg", .range = TB_BETWEEN(1e-18, 1e9),
     .follows = "ball ball.radius ball.density", .derive = derive_mass,
     .about = "the mass of the ball"},

    {"contact.mu_s", COEFFICIENT(mu_s), .range = TB_BETWEEN(0, 100),
     .follows = "ball floor", .derive = derive_floor,
     .about = "static friction, no less than contact.mu_k (the default is an estimate)"},
    {"contact.mu_k", COEFFICIENT(mu_k), .range = TB_BETWEEN(0, 100),
     .follows = "ball floor", .derive = derive_floor,
     .about = "kinetic friction (the default is an estimate)"},
    {"contact.mu_i", COEFFICIENT(mu_i), .range = TB_BETWEEN(0, 100),
     .follows = "ball floor", .derive = derive_floor,
     .about = "friction during an impact (the default is an estimate)"},
    {"contact.e_ref", COEFFICIENT(e_ref), .range = TB_BETWEEN(0, 1),
     .follows = "ball floor", .derive = derive_floor,
     .about = "normal restitution at an approach of 1 m/s (the default is an estimate)"},
    {"contact.e_exponent", COEFFICIENT(e_exponent), .range = TB_BETWEEN(0, 2),
     .follows = "ball floor", .derive = derive_floor,
     .about = "the power of the approach speed in 1/e - 1; 0 for a constant restitution"},
    {"contact.e_t", COEFFICIENT(e_t), .range = TB_BETWEEN(0, 1),
     .follows = "ball floor", .derive = derive_floor,
     .about = "tangential restitution (the default is an estimate)"},
    {"contact.b0", COEFFICIENT(b0), "m", .range = TB_BETWEEN(0, 10),
     .follows = "ball floor ball.radius", .derive = derive_floor,
     .about = "the arm of the rolling loss at no speed (the default is an estimate)"},
    {"contact.b1", COEFFICIENT(b1), "s", .range = TB_BETWEEN(0, 10),
     .follows = "ball floor", .derive = derive_floor,
     .about = "what that arm gains for each unit of rolling speed (the default is an estimate)"},
    {"contact.modulus", COEFFICIENT(modulus), "Pa", .range = TB_BETWEEN(1, 1e15),
     .follows = "ball floor", .derive = derive_floor,
     .about = "Hertz's effective modulus, which sets the torsion (the default is an estimate)"},
    {"contact.impact_speed", AT(model.impact_speed), "m/s", .range = TB_BETWEEN(1e-4, 1e3),
     .fallback = {0.08},
     .about = "the approach speed above which the ball bounces (the default is assumed)"},
    {"contact.rest_speed", AT(model.rest_speed), "m/s", .range = TB_BETWEEN(1e-9, 0.01),
     .fallback = {20e-6},
     .about = "the speed below which the ball stops, if the floor can hold it"},

    {"sand.depth", SAND(depth), "m", .range = TB_BETWEEN(0, 10),
     .follows = "floor", .derive = derive_floor,
     .about = "the depth of the sand, and so the greatest sinkage; 0 for a bare floor"},
    {"sand.density", SAND(density), "kg/m^3", .range = TB_BETWEEN(1, 1e5), .fallback = {1600},
     .about = "the bulk density of the sand (the default is assumed)"},
    {"sand.sinkage_factor", SAND(sinkage_factor), .range = TB_BETWEEN(0, 100), .fallback = {0.46},
     .about = "sinkage in radii of a ball as dense as the sand (the default is for glass beads)"},
    {"sand.sinkage_exponent", SAND(sinkage_exponent), .range = TB_BETWEEN(0, 2), .fallback = {0.75},
     .about = "the power of density and load in the sinkage (the default is for glass beads)"},
    {"sand.plough_factor", SAND(plough_factor), .range = TB_BETWEEN(0, 100), .fallback = {0.18},
     .about = "plough force over load, at a sinkage of one radius (the default is an estimate)"},
    {"sand.arm_factor", SAND(arm_factor), .range = TB_BETWEEN(0, 100), .fallback = {0.12},
     .about = "the added rolling arm over the sinkage (the default is an estimate)"},
    {"sand.drag_factor", SAND(drag_factor), .range = TB_BETWEEN(0, 100), .fallback = {1.5},
     .about = "drag over density, buried area and speed squared (the default is an estimate)"},

    {"air.density", AT(model.air.density), "kg/m^3", .range = TB_BETWEEN(0, 1e5),
     .fallback = {1.225},
     .about = "the density of the air, which gives drag but no buoyancy; 0 for a vacuum"},
    {"air.drag_coefficient", AT(model.air.drag_coefficient), .range = TB_BETWEEN(0, 100),
     .fallback = {0.47},
     .about = "the drag coefficient of the ball, the same at every speed"},

    {"start.position", AT(start.x), "m", .components = 2, .range = TB_BETWEEN(-1e4, 1e4),
     .about = "where the ball starts, in plan"},
    {"start.jitter", AT(start.jitter), "m", .range = TB_BETWEEN(0, 1e4),
     .about = "the greatest random shift of the start, uniform along each of x and y"},
    {"start.clearance", AT(start.clearance), "m", .range = TB_BETWEEN(0, 1e5),
     .about = "the height of the bottom of the ball above the board, at the start"},
    {"start.velocity", AT(start.velocity), "m/s", .components = 3, .range = TB_BETWEEN(-1e3, 1e3),
     .about = "the velocity at the start"},
    {"start.rolling", AT(start.rolling), .type = TB_FLAG,
     .about = "whether start.spin defaults to that of rolling at start.velocity, rather than none"},
    {"start.spin", AT(start.spin), "rad/s", .components = 3, .range = TB_BETWEEN(-1e9, 1e9),
     .follows = "ball.radius start.velocity start.rolling", .derive = derive_spin,
     .about = "the angular velocity at the start; rolling towards +x is spin about +y"},

    {"motion.tilt.x", AT(motion.tilt_x), "rad", .range = TB_BETWEEN(-TB_PI, TB_PI),
     .about = "the steady tilt that lowers the +x edge"},
    {"motion.tilt.y", AT(motion.tilt_y), "rad", .range = TB_BETWEEN(-TB_PI, TB_PI),
     .about = "the steady tilt that lowers the +y edge"},
    {"motion.toss.speed", AT(motion.toss.speed), "m/s", .range = TB_BETWEEN(0, 100),
     .about = "the speed that the board gains along its normal; 0 for no toss"},
    {"motion.toss.start", AT(motion.toss.start), "s", .range = TB_BETWEEN(0, 1e5),
     .about = "the time at which the toss begins"},
    {"motion.toss.rise", AT(motion.toss.rise), "s", .range = TB_BETWEEN(0, 1e3), .fallback = {0.15},
     .about = "how long the board takes to gain its speed, in a half-sine of acceleration"},
    {"motion.toss.stop", AT(motion.toss.stop), "s", .range = TB_BETWEEN(0, 1e3), .fallback = {0.03},
     .about = "how long it then takes to stop, uniformly"},
};
// clang-format on
