// Rolling, sliding, twisting and rest, against closed forms.
#include "trial.h"

static tb_marble_roll_params lossless(int ball, int floor)
{
    tb_marble_roll_params p = in_vacuum(ball, floor);
    p.model.floor.coefficients.b0 = p.model.floor.coefficients.b1 = 0;
    return p;
}

static void set_rolling(tb_marble_roll_params *p, double speed)
{
    p->start.velocity.x = speed;
    p->start.spin.y = speed / p->model.ball.radius;
}

TEST(inertia_takes_its_share_on_a_slope)
{
    for (int ball = 0; ball < TB_MARBLE_BALL_COUNT; ball++) {
        tb_marble_roll_params p = lossless(ball, TB_MARBLE_WOOD);
        p.duration = 0.7771; // no multiple of the step
        p.motion.script.steady.tilt.x = 3 * degree;
        p.motion.script.steady.tilt.y = -4 * degree;
        trial t = run(&p);

        double gain = (ball == TB_MARBLE_PINGPONG ? 3.0 / 5 : 5.0 / 7) * g * sin(5 * degree);
        double distance = gain * p.duration * p.duration / 2;
        assert_int_equal(t.metrics.outcome, TB_MARBLE_TIMEOUT);
        assert_near(t.metrics.last.time, p.duration, 0);
        assert_close(t.metrics.last.speed, gain * p.duration, 1e-12);
        assert_close(t.metrics.tally.distance, distance, 1e-12);
        assert_close(t.metrics.last.position.x, 0.6 * distance, 1e-12);
        assert_close(t.metrics.last.position.y, -0.8 * distance, 1e-12);
        assert_near(t.metrics.last.energy, 0, 1e-12 * p.model.ball.mass);

        double half_turn = distance / p.model.ball.radius / 2;
        assert_near(t.last.orientation.w, cos(half_turn), 1e-11);
        assert_near(t.last.orientation.y, 0.6 * sin(half_turn), 1e-11);
    }
}

TEST(a_ball_slips_where_the_slope_needs_more_than_static_friction)
{
    tb_marble_roll_params p = lossless(TB_MARBLE_STEEL, TB_MARBLE_WOOD);
    p.duration = 0.25;
    double steepest = atan(0.25 * 7 / 2);
    p.motion.script.steady.tilt.x = steepest - 1e-6;
    assert_near(run(&p).last.slip, 0, 1e-14);

    double slope = p.motion.script.steady.tilt.x = steepest + 1e-6;
    trial t = run(&p);
    assert_close(t.last.speed, g * (sin(slope) - 0.18 * cos(slope)) * p.duration, 1e-12);
    assert_close(t.last.spin.y, 2.5 * 0.18 * g * cos(slope) * p.duration / 5e-3, 1e-12);
}

// The slip keeps its direction, so a ball with side spin curves along a parabola until it rolls.
TEST(sliding_turns_into_rolling)
{
    for (int ball = 0; ball < TB_MARBLE_BALL_COUNT; ball++) {
        tb_marble_roll_params p = lossless(ball, TB_MARBLE_WOOD);
        double k = p.model.ball.inertia_factor, forwards = 0.8, sideways = 0.6;
        p.duration = 0.5;
        p.start.velocity.x = forwards;
        p.start.spin.x = -sideways / p.model.ball.radius;
        trial t = run(&p);

        double vx = forwards / (1 + k), vy = sideways * k / (1 + k);
        double sliding = k / (1 + k) / (p.model.floor.coefficients.mu_k * g); // from 1 m/s of slip
        assert_close(t.last.velocity.x, vx, 1e-12);
        assert_close(t.last.velocity.y, vy, 1e-12);
        assert_near(t.last.slip, 0, 1e-14);
        assert_near(t.last.position.x, vx * p.duration + (forwards - vx) * sliding / 2, 1e-6);
        assert_near(t.last.position.y, vy * (p.duration - sliding / 2), 1e-6);
    }
}

// dv/dt = -(a + b v). Steel on ice has no rolling loss, and sand has tests of its own.
TEST(coast_downs_follow_their_closed_form)
{
    const int floors[] = {TB_MARBLE_WOOD, TB_MARBLE_BAIZE, TB_MARBLE_RESIN};
    for (int ball = 0; ball < TB_MARBLE_BALL_COUNT; ball++) {
        for (size_t i = 0; i < TB_COUNT(floors); i++) {
            tb_marble_roll_params p = in_vacuum(ball, floors[i]);
            double v = 0.05;
            set_rolling(&p, v);
            trial t = run(&p);

            double scale = g / (p.model.ball.radius * (1 + p.model.ball.inertia_factor));
            double a = scale * p.model.floor.coefficients.b0;
            double b = scale * p.model.floor.coefficients.b1;
            double time = b > 0 ? log1p(b * v / a) / b : v / a;
            assert_int_equal(t.metrics.outcome, TB_MARBLE_REST);
            assert_close(t.metrics.tally.distance, b > 0 ? (v - a * time) / b : v * time / 2, 1e-6);
            assert_near(t.metrics.last.time, time, p.model.rest_speed / a);
        }
    }
}

TEST(a_billiard_ball_on_baize_slows_at_a_hundredth_of_g)
{
    tb_marble_roll_params p = in_vacuum(TB_MARBLE_BILLIARD, TB_MARBLE_BAIZE);
    p.duration = 1;
    set_rolling(&p, 0.5);
    assert_close(run(&p).last.speed, 0.5 - g / 100, 1e-12);
}

TEST(a_ball_rolled_uphill_turns_round_without_error)
{
    tb_marble_roll_params p = in_vacuum(TB_MARBLE_STEEL, TB_MARBLE_BAIZE);
    double slope = p.motion.script.steady.tilt.x = 5 * degree, v = 0.1;
    p.duration = 0.5;
    set_rolling(&p, -v);
    trial t = run(&p);

    double loss = 126e-6 / 5e-3 * cos(slope);
    double up = g * (sin(slope) + loss) / 1.4, down = g * (sin(slope) - loss) / 1.4;
    double descent = p.duration - v / up;
    assert_close(t.last.velocity.x, down * descent, 1e-11);
    assert_close(t.metrics.tally.distance, (v * v / up + down * descent * descent) / 2, 1e-11);
}

// On the slope where the pull equals the loss, the speed falls as fast as the downhill velocity
// grows, so their sum is constant: a ball sent across the slope ends up going down it half as fast.
TEST(a_ball_sent_across_its_threshold_slope_keeps_half_its_speed)
{
    tb_marble_roll_params rolling = in_vacuum(TB_MARBLE_STEEL, TB_MARBLE_RESIN);
    rolling.motion.script.steady.tilt.y = atan(0.20);
    set_rolling(&rolling, 0.3);

    tb_marble_roll_params sliding =
        PARAMS({"contact.b0", 1}, {"air.density", 0}, {"start.velocity.x", 0.3},
               {"motion.tilt.y", atan(0.18)});

    tb_marble_roll_params cases[] = {rolling, sliding};
    for (size_t i = 0; i < TB_COUNT(cases); i++) {
        tb_vec coarse = run(&cases[i]).last.velocity;
        cases[i].time_step /= 2;
        tb_vec fine = run(&cases[i]).last.velocity;
        assert_near(coarse.x, 0, 1e-12);
        assert_near(log2((coarse.y - 0.15) / (fine.y - 0.15)), 2, 0.05); // the order of the error
    }
}

TEST(torsion_stops_a_spinning_ball_on_the_spot)
{
    tb_marble_roll_params p = in_vacuum(TB_MARBLE_RUBBER, TB_MARBLE_WOOD);
    p.start.spin.z = -40;
    trial t = run(&p);

    double r = 5e-3, mass = p.model.ball.mass;
    double torque = 3 * TB_PI / 16 * 0.65 * mass * g * cbrt(3 * mass * g * r / (4 * 5e6));
    assert_int_equal(t.metrics.outcome, TB_MARBLE_REST);
    assert_close(t.metrics.last.time, 40 * 0.4 * mass * r * r / torque, 1e-10);
    assert_near(t.metrics.tally.distance, 0, 0);
}

TEST(the_rolling_arm_holds_a_ball_up_to_its_own_slope)
{
    for (int ball = 0; ball < TB_MARBLE_BALL_COUNT; ball++) {
        tb_marble_roll_params p = in_vacuum(ball, TB_MARBLE_RESIN);
        double threshold = atan(ball == TB_MARBLE_RUBBER ? 0.28 : 0.20);
        p.duration = 0.5;
        p.stop_at_rest = false;
        p.motion.script.steady.tilt.y = threshold - 1e-9;
        trial held = run(&p);
        assert_int_equal(held.metrics.outcome, TB_MARBLE_REST);
        assert_near(held.metrics.last.time, p.duration, 0);
        assert_near(held.metrics.tally.distance, 0, 0);

        p.motion.script.steady.tilt.y =
            threshold + 1e-6; // gains far less than the rest speed in each step
        trial freed = run(&p);
        assert_int_equal(freed.metrics.outcome, TB_MARBLE_TIMEOUT);
        assert_true(freed.last.position.y > 0);
    }
}

TEST(a_ball_that_cannot_turn_slides_like_a_block)
{
    tb_marble_roll_params p = PARAMS({"contact.b0", 1}, {"air.density", 0}, {"duration", 0.5});
    p.motion.script.steady.tilt.x = atan(0.25) - 1e-9;
    assert_int_equal(run(&p).metrics.outcome, TB_MARBLE_REST);

    double slope = p.motion.script.steady.tilt.x = atan(0.25) + 1e-9;
    trial t = run(&p);
    assert_close(t.last.speed, g * (sin(slope) - 0.18 * cos(slope)) * p.duration, 1e-12);
    assert_near(t.last.spin.y, 0, 0);
}

// While the ball slides, friction takes mu_k times the whole normal impulse, the board's included.
TEST(grip_grows_with_the_load_of_a_rising_board)
{
    tb_marble_roll_params p = lossless(TB_MARBLE_STEEL, TB_MARBLE_ICE);
    p.start.velocity.x = 1;
    p.motion.script.toss =
        (tb_marble_toss){.speed = 0.4, .start = 0.0123, .rise = 0.1, .stop = 0.03};
    p.duration = 0.0123 + 0.05; // half way up
    assert_close(run(&p).last.speed, 1 - 0.025 * (g * p.duration + 0.2), 1e-12);
}

// Friction slows the centre and spins the ball up, against the brake.
TEST(the_rolling_loss_acts_on_a_sliding_ball_too)
{
    tb_marble_roll_params p = in_vacuum(TB_MARBLE_BILLIARD, TB_MARBLE_BAIZE);
    double radius = p.model.ball.radius, brake = 400.05e-6 / radius;
    p.duration = 0.2;
    p.start.velocity.x = 2;
    trial t = run(&p);
    assert_close(t.last.speed, 2 - 0.2 * g * p.duration, 1e-12);
    assert_close(t.last.spin.y * radius, 2.5 * (0.2 - brake) * g * p.duration, 1e-12);
}

// dv/dt = -c v^2 / (1 + k)
TEST(air_slows_a_rolling_ball_less_than_a_flying_one)
{
    double v = 1.5, c = 1.225 * 0.47 * TB_PI * 0.02 * 0.02 / (2 * 2.7e-3) / (1 + 2.0 / 3);
    tb_marble_roll_params p =
        PARAMS({"ball", TB_MARBLE_PINGPONG}, {"floor", TB_MARBLE_ICE}, {"duration", 2},
               {"start.velocity.x", v}, {"start.rolling", true});
    trial t = run(&p);
    assert_close(t.last.speed, v / (1 + c * v * p.duration), 1e-7);
    assert_close(t.metrics.tally.distance, log1p(c * v * p.duration) / c, 1e-7);
}

// On this slope static friction can keep a ball rolling, but kinetic friction cannot end a downhill
// slip. A slip that starts straight uphill falls to zero, and is caught. One that starts a little
// to the side swings round zero at about 1 mm/s, and is not.
TEST(only_a_slip_that_reaches_zero_is_caught)
{
    for (int speed = 40; speed < 60; speed++) { // so that the swing falls anywhere in a step
        tb_marble_roll_params p = lossless(TB_MARBLE_STEEL, TB_MARBLE_WOOD);
        p.duration = 0.1;
        p.motion.script.steady.tilt.x = atan(0.75);
        p.start.velocity.x = -speed * 1e-3;
        assert_near(run(&p).last.slip, 0, 1e-14);

        p.start.velocity.y = 0.01;
        double gain = g * cos(p.motion.script.steady.tilt.x) *
                      (0.75 - 3.5 * 0.18); // of a slip straight downhill
        assert_close(run(&p).last.slip, gain * p.duration, 0.1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inertia_takes_its_share_on_a_slope),
        cmocka_unit_test(a_ball_slips_where_the_slope_needs_more_than_static_friction),
        cmocka_unit_test(sliding_turns_into_rolling),
        cmocka_unit_test(coast_downs_follow_their_closed_form),
        cmocka_unit_test(a_billiard_ball_on_baize_slows_at_a_hundredth_of_g),
        cmocka_unit_test(a_ball_rolled_uphill_turns_round_without_error),
        cmocka_unit_test(a_ball_sent_across_its_threshold_slope_keeps_half_its_speed),
        cmocka_unit_test(torsion_stops_a_spinning_ball_on_the_spot),
        cmocka_unit_test(the_rolling_arm_holds_a_ball_up_to_its_own_slope),
        cmocka_unit_test(a_ball_that_cannot_turn_slides_like_a_block),
        cmocka_unit_test(grip_grows_with_the_load_of_a_rising_board),
        cmocka_unit_test(the_rolling_loss_acts_on_a_sliding_ball_too),
        cmocka_unit_test(air_slows_a_rolling_ball_less_than_a_flying_one),
        cmocka_unit_test(only_a_slip_that_reaches_zero_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
