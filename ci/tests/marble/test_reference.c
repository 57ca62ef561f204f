// Where every force acts at once there is no closed form. So the model is solved here a second way,
// which shares no physics with sim/marble: in newtons, one force after another, in tiny steps.
#include "trial.h"

static const tb_vec up = {0, 0, 1};

// `v`, shortened by `loss` but never reversed.
static tb_vec shortened(tb_vec v, double loss)
{
    double length = tb_vec_length(v);
    return tb_vec_scale(v, length > loss ? 1 - loss / length : 0);
}

static double inertia(const tb_marble_ball *ball)
{
    return ball->inertia_factor * ball->mass * ball->radius * ball->radius;
}

static tb_vec effective_gravity(const tb_marble_roll_params *p, double time)
{
    tb_vec tilt = {p->motion.script.steady.tilt.x, p->motion.script.steady.tilt.y, 0};
    double angle = tb_vec_length(tilt);
    tb_vec gravity = tb_vec_scale(tilt, g * sin(angle) / angle);
    gravity.z = -g * cos(angle);

    const tb_marble_toss *toss = &p->motion.script.toss;
    if (time < toss->rise) {
        gravity.z -= toss->speed * TB_PI / (2 * toss->rise) * sin(TB_PI * time / toss->rise);
    } else if (time < toss->rise + toss->stop) {
        gravity.z += toss->speed / toss->stop;
    }
    return gravity;
}

static void lose_to_the_floor(const tb_marble_model *model, double load, double dt,
                              tb_marble_state *s)
{
    const tb_marble_coefficients *c = &model->floor.coefficients;
    double r = model->ball.radius, m = model->ball.mass;
    double density = m / (4 * TB_PI / 3 * r * r * r);
    double sunk = 0, patch = cbrt(3 * load * r / (4 * c->modulus));
    if (model->floor.sand.depth > 0) {
        sunk = fmin(5e-3, 0.46 * r * pow(density / 1600 * load / (m * g), 0.75));
        patch = sqrt(2 * r * sunk - sunk * sunk);
        double phi = acos(1 - sunk / r), area = r * r * (phi - sin(phi) * cos(phi));
        double drag = 1.5 * 1600 * area * tb_vec_dot(s->velocity, s->velocity);
        s->velocity = shortened(s->velocity, (0.18 * sunk / r * load + drag) * dt / m);
    }

    tb_vec rolling = {s->spin.x, s->spin.y, 0}, twist = {0, 0, s->spin.z};
    double arm = c->b0 + c->b1 * r * tb_vec_length(rolling) + 0.12 * sunk;
    double per_arm = load * dt / inertia(&model->ball);
    s->spin = tb_vec_add(shortened(rolling, arm * per_arm),
                         shortened(twist, 3 * TB_PI / 16 * c->mu_k * patch * per_arm));
}

static void meet_the_floor(const tb_marble_model *model, tb_marble_state *s)
{
    const tb_marble_coefficients *c = &model->floor.coefficients;
    double m = model->ball.mass, k = model->ball.inertia_factor, approach = -s->velocity.z;
    bool bounces = approach > 0.08;
    double e = bounces ? 1 / (1 + (1 / c->e_ref - 1) * pow(approach, 0.2)) : 0;
    double normal = m * (1 + e) * approach;
    s->position.z = model->ball.radius;
    s->velocity.z = e * approach;
    s->grounded = !bounces;

    tb_vec arm = tb_vec_scale(up, -model->ball.radius);
    tb_vec slip = tb_vec_tangent(tb_vec_add(s->velocity, tb_vec_cross(s->spin, arm)), up);
    double slip_speed = tb_vec_length(slip), sticking = m * slip_speed * k / (1 + k);
    double size = bounces                        ? fmin((1 + c->e_t) * sticking, c->mu_i * normal)
                  : sticking <= c->mu_s * normal ? sticking
                                                 : c->mu_k * normal;
    tb_vec impulse = tb_vec_scale(slip, slip_speed > 0 ? -size / slip_speed : 0);
    s->velocity = tb_vec_add_scaled(s->velocity, impulse, 1 / m);
    s->spin = tb_vec_add_scaled(s->spin, tb_vec_cross(arm, impulse), 1 / inertia(&model->ball));
}

static tb_marble_state solve_plainly(const tb_marble_roll_params *p, int steps)
{
    const tb_marble_model *model = &p->model;
    double r = model->ball.radius, m = model->ball.mass, dt = p->duration / steps;
    double drag = 0.5 * 1.225 * 0.47 * TB_PI * r * r / m;
    tb_marble_state s = {.position = {0, 0, r + p->start.clearance},
                         .velocity = p->start.velocity,
                         .spin = p->start.spin};
    for (int step = 0; step < steps; step++) {
        tb_vec gravity = effective_gravity(p, (step + 0.5) * dt);
        s.velocity = tb_vec_add_scaled(s.velocity, gravity, dt);
        s.velocity = shortened(s.velocity, drag * tb_vec_dot(s.velocity, s.velocity) * dt);
        if (s.grounded && gravity.z < 0) {
            lose_to_the_floor(model, -m * gravity.z, dt, &s);
        }
        s.position = tb_vec_add_scaled(s.position, s.velocity, dt);
        s.grounded = false;
        if (s.position.z <= r && s.velocity.z < 0) {
            meet_the_floor(model, &s);
        }
    }
    return s;
}

TEST(tossed_throws_end_where_a_plain_solution_does)
{
    tb_random stream = tb_random_stream(1);
    double worst = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
        tb_marble_roll_params p = random_throw(pair, &stream);
        p.motion.script.toss.speed = tb_random_between(&stream, 0, 0.6);
        tb_marble_state plain = solve_plainly(&p, 250000);
        trial t = run(&p);

        double error = apart(t.last.position, plain.position);
        worst = fmax(worst, error);
        assert_between(error, 0, 0.1e-3);
        assert_between(apart(t.last.velocity, plain.velocity), 0, 1e-3);
        assert_between(apart(t.last.spin, plain.spin) * p.model.ball.radius, 0, 1e-3);
    }
    print_message("greatest distance from the plain solution: %.2g m\n", worst);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tossed_throws_end_where_a_plain_solution_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
