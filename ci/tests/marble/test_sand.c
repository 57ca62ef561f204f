// Sand, against the model's closed forms and the figures of Marble Lab by U. Warring.
#include "trial.h"

static tb_marble_roll_params in_maze(int ball, int floor)
{
    return PARAMS({"edition", TB_MARBLE_MAZE_EDITION}, {"ball", ball}, {"floor", floor},
                  {"stop_at_rest", true});
}

static double starting_tilt(tb_marble_roll_params p)
{
    double low = 0, high = 20 * degree;
    p.duration = 0.01;
    while (high - low > 1e-10) {
        p.motion.script.steady.tilt.x = (low + high) / 2;
        *(run(&p).metrics.tally.distance > 0 ? &high : &low) = p.motion.script.steady.tilt.x;
    }
    return high;
}

TEST(balls_sink_and_start_to_roll_as_published)
{
    tb_marble_roll_params steel = in_maze(TB_MARBLE_STEEL, TB_MARBLE_SAND);
    tb_marble_roll_params rubber = in_maze(TB_MARBLE_RUBBER, TB_MARBLE_SAND);
    assert_near(run(&steel).metrics.last.sinkage, 5.00e-3, 0.005e-3);
    assert_near(run(&rubber).metrics.last.sinkage, 2.60e-3, 0.005e-3);

    double steel_tilt = starting_tilt(steel) / degree, rubber_tilt = starting_tilt(rubber) / degree;
    print_message("steel starts to roll at %.2f deg, rubber at %.2f\n", steel_tilt, rubber_tilt);
    assert_near(steel_tilt, 11.4, 0.15); // published as approximate
    assert_near(rubber_tilt, 6.3, 0.15);
}

// Tilting lightens the load, and so the ball sinks less.
TEST(the_starting_tilt_balances_the_losses_at_its_own_load)
{
    double tilt = starting_tilt(in_maze(TB_MARBLE_RUBBER, TB_MARBLE_SAND));
    double sunk = 0.46 * pow(1100.0 / 1600 * cos(tilt), 0.75); // in radii
    assert_near(tan(tilt), (0.18 + 0.12) * sunk + 40e-6 / 7.5e-3, 1e-9);
}

// The plough pushes on the ball itself, and so adds to what static friction can hold.
TEST(sand_holds_a_slippery_ball_by_plough_and_friction_together)
{
    tb_marble_roll_params p =
        PARAMS({"floor", TB_MARBLE_SAND}, {"contact.mu_s", 0.05}, {"contact.mu_k", 0.01});
    double threshold = atan(0.18 + 0.05); // it is sunk by one radius
    p.duration = 0.1;
    p.motion.script.steady.tilt.x = threshold - 1e-9;
    assert_int_equal(run(&p).metrics.outcome, TB_MARBLE_REST);
    p.motion.script.steady.tilt.x = threshold + 1e-6;
    assert_true(run(&p).metrics.tally.distance > 1e-3);
}

// dv/dt = -(a + c v^2). Steel is sunk to its equator, so the buried area is a semicircle.
TEST(a_run_out_follows_its_closed_form)
{
    double v = 0.3, r = 5e-3;
    tb_marble_roll_params p =
        PARAMS({"floor", TB_MARBLE_SAND}, {"air.density", 0}, {"contact.b1", 0},
               {"start.velocity.x", v}, {"start.rolling", true}, {"stop_at_rest", true});
    trial t = run(&p);
    double a = g * (0.18 + 0.12 + 8e-6 / r) / 1.4;
    double c = 1.5 * 1600 * (TB_PI * r * r / 2) / p.model.ball.mass / 1.4;
    assert_close(t.metrics.tally.distance, log1p(c * v * v / a) / (2 * c), 1e-4);
    assert_close(t.metrics.last.time, atan(v * sqrt(c / a)) / sqrt(a * c), 1e-4);
}

TEST(torsion_acts_on_the_rim_of_the_crater)
{
    tb_marble_roll_params p = in_maze(TB_MARBLE_STEEL, TB_MARBLE_SAND);
    p.start.spin.z = 100;
    double r = 7.5e-3, rim = sqrt(2 * r * 5e-3 - 5e-3 * 5e-3);
    double deceleration = 3 * TB_PI / 16 * 0.40 * g * rim / (0.4 * r * r);
    assert_close(run(&p).metrics.last.time, 100 / deceleration, 1e-11);
}

static double coast(int ball, int floor)
{
    tb_marble_roll_params p = in_maze(ball, floor);
    p.duration = 60;
    p.start.velocity.x = 0.2;
    p.start.spin.y = 0.2 / p.model.ball.radius;
    trial t = run(&p);
    assert_int_equal(t.metrics.outcome, TB_MARBLE_REST);
    return t.metrics.tally.distance;
}

TEST(coast_downs_rank_as_the_losses_do)
{
    double rubber_on_wood = coast(TB_MARBLE_RUBBER, TB_MARBLE_WOOD);
    double steel_on_baize = coast(TB_MARBLE_STEEL, TB_MARBLE_BAIZE);
    double rubber_on_baize = coast(TB_MARBLE_RUBBER, TB_MARBLE_BAIZE);
    double rubber_in_sand = coast(TB_MARBLE_RUBBER, TB_MARBLE_SAND);
    assert_true(coast(TB_MARBLE_STEEL, TB_MARBLE_WOOD) > rubber_on_wood);
    assert_true(rubber_on_wood > steel_on_baize);
    assert_true(steel_on_baize > rubber_on_baize);
    assert_true(rubber_on_baize > rubber_in_sand);
    assert_true(rubber_in_sand > coast(TB_MARBLE_STEEL, TB_MARBLE_SAND));
}

// A segment that subtends the angle 2 phi has the area r^2 (phi - sin phi cos phi).
TEST(a_light_ball_drags_only_its_buried_segment)
{
    double v = 0.3, r = 5e-3, sunk = 0.46 * pow(1100.0 / 1600, 0.75); // in radii
    tb_marble_roll_params p = in_vacuum(TB_MARBLE_RUBBER, TB_MARBLE_SAND);
    p.model.floor.coefficients.b1 = 0;
    p.start.velocity.x = v;
    p.start.spin.y = v / r;
    double phi = acos(1 - sunk), area = r * r * (phi - sin(phi) * cos(phi));
    double a = g * ((0.18 + 0.12) * sunk + 40e-6 / r) / 1.4;
    double c = 1.5 * 1600 * area / p.model.ball.mass / 1.4;
    assert_close(run(&p).metrics.tally.distance, log1p(c * v * v / a) / (2 * c), 1e-3);
}

TEST(sinkage_follows_the_load_and_leaves_the_surface_where_it_is)
{
    tb_marble_roll_params p = in_vacuum(TB_MARBLE_CORK, TB_MARBLE_SAND);
    p.motion.script.toss = (tb_marble_toss){.speed = 0.4, .rise = 0.1, .stop = 0.4 / (g / 2)};
    p.duration = 0.15; // the board is braking, at half of g
    trial t = run(&p);
    assert_close(t.last.sinkage, 0.46 * 5e-3 * pow(240.0 / 1600 / 2, 0.75), 1e-12);
    assert_near(t.greatest_clearance, 0, 0);
    assert_near(t.least_clearance, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_sink_and_start_to_roll_as_published),
        cmocka_unit_test(the_starting_tilt_balances_the_losses_at_its_own_load),
        cmocka_unit_test(sand_holds_a_slippery_ball_by_plough_and_friction_together),
        cmocka_unit_test(a_run_out_follows_its_closed_form),
        cmocka_unit_test(torsion_acts_on_the_rim_of_the_crater),
        cmocka_unit_test(coast_downs_rank_as_the_losses_do),
        cmocka_unit_test(a_light_ball_drags_only_its_buried_segment),
        cmocka_unit_test(sinkage_follows_the_load_and_leaves_the_surface_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
