// The solver against exact solutions of the Navier–Stokes equations, and the conservation laws.
#include "bodies.h"
#include "core/field.h"
#include "core/maths.h"
#include "flow/disc.h"
#include "flow/solver.h"
#include "testing.h"

static tb_flow_solver *solver_for(tb_flow_problem problem)
{
    tb_flow_solver *solver = tb_flow_solver_create(&problem, tb_flow_kernel_for(tb_kernel_best()));
    assert_non_null(solver);
    return solver;
}

static tb_flow_moments flow_at(const tb_flow_solver *solver, int x, int y)
{
    tb_flow_node node = tb_flow_lattice_get(&solver->lattice, x, y);
    return tb_flow_node_moments(&node);
}

static void set_flow(tb_flow_solver *solver, int x, int y, tb_flow_moments flow)
{
    tb_flow_node node = tb_flow_equilibrium(flow);
    tb_flow_lattice_set(&solver->lattice, x, y, &node);
}

static tb_flow_vector step(tb_flow_solver *solver)
{
    tb_flow_outcome outcome;
    tb_flow_solver_pass(solver, 1, 1, &outcome);
    assert_false(outcome.broke_down);
    return outcome.force;
}

static void copy_node(tb_flow_lattice *lattice, int from_x, int from_y, int x, int y)
{
    tb_flow_node node = tb_flow_lattice_get(lattice, from_x, from_y);
    tb_flow_lattice_set(lattice, x, y, &node);
}

// Makes the inner nodes periodic, by first giving each edge the inner nodes of the far side.
static tb_flow_vector periodic_step(tb_flow_solver *solver)
{
    tb_flow_lattice *lattice = &solver->lattice;
    int right = lattice->width - 1;
    int top = lattice->height - 1;
    for (int y = 1; y < top; y++) {
        copy_node(lattice, right - 1, y, 0, y);
        copy_node(lattice, 1, y, right, y);
    }
    const tb_flow_body *body = solver->problem.body;
    for (int x = 0; x <= right && !body->covers(body, x, 0); x++) {
        copy_node(lattice, x, top - 1, x, 0);
        copy_node(lattice, x, 1, x, top);
    }
    return step(solver);
}

// A uniform inflow becomes a parabola that vanishes halfway between the nodes, at any viscosity,
// and whose curvature balances the pressure gradient: ν ∂²(ρu)/∂y² = ∂p/∂x.
static void check_poiseuille(int gap, double viscosity)
{
    channel walls = channel_of(gap, 0);
    const double inflow = 1e-4;
    int middle = 4 * gap;
    tb_flow_solver *solver =
        solver_for((tb_flow_problem){2 * middle, gap + 2, viscosity, inflow, &walls.body});
    for (int n = 0; n < 12000; n++) {
        step(solver);
    }
    double drop = flow_at(solver, middle - 2, gap / 2).density / 3 -
                  flow_at(solver, middle + 2, gap / 2).density / 3;
    double curvature = drop / 4 / (2 * viscosity);
    double peak = curvature * gap * gap / 4;
    assert_true(peak > inflow); // the walls slow their neighbours, so the middle has to speed up
    for (int y = 1; y <= gap; y++) {
        tb_flow_moments flow = flow_at(solver, middle, y);
        double exact = curvature * (y - 0.5) * (gap + 0.5 - y);
        assert_near(flow.density * flow.velocity.x, exact, 2e-4 * peak);
        assert_near(flow.velocity.y, 0, 2e-4 * peak);
    }
    tb_flow_solver_destroy(solver);
}

TEST(poiseuille_flow_is_a_parabola_at_any_viscosity)
{
    check_poiseuille(8, 0.02);
    check_poiseuille(8, 0.3);
    check_poiseuille(13, 0.1);
}

// The speed, as a share of the lid's, at a share `height` of the gap and a time in gap² / ν.
static double couette_speed(double height, double time)
{
    double speed = height;
    for (int n = 1; n <= 20; n++) {
        double k = n * TB_PI;
        speed += 2 * (n % 2 ? -1 : 1) / k * exp(-k * k * time) * sin(k * height);
    }
    return speed;
}

// The rms error of a Couette flow that starts from rest, as a share of the lid's speed.
static double couette_error(int gap, double viscosity, double time)
{
    channel walls = channel_of(gap, 0.05);
    tb_flow_solver *solver = solver_for((tb_flow_problem){5, gap + 2, viscosity, 0, &walls.body});
    long steps = lround(time * gap * gap / viscosity);
    for (long n = 0; n < steps; n++) {
        periodic_step(solver);
    }
    double squares = 0;
    for (int y = 1; y <= gap; y++) {
        double speed = flow_at(solver, 2, y).velocity.x / walls.lid_speed;
        squares += pow(speed - couette_speed((y - 0.5) / gap, time), 2);
    }
    tb_flow_solver_destroy(solver);
    return sqrt(squares / gap);
}

TEST(couette_flow_settles_to_a_straight_line)
{
    assert_between(couette_error(9, 0.02, 2), 0, 2e-5);
    assert_between(couette_error(16, 0.25, 2), 0, 2e-5);
}

TEST(couette_flow_starts_at_second_order)
{
    double coarse = couette_error(16, 0.05, 0.05);
    double fine = couette_error(32, 0.05, 0.05);
    assert_between(fine, 0, 1e-3);
    assert_near(log2(coarse / fine), 2, 0.1);
}

typedef struct {
    double wavenumber, speed, viscosity;
} vortices;

static tb_flow_moments taylor_green(vortices v, int x, int y, int time)
{
    double k = v.wavenumber;
    double speed = v.speed * exp(-2 * v.viscosity * k * k * time);
    double pressure = -speed * speed / 4 * (cos(2 * k * x) + cos(2 * k * y));
    return (tb_flow_moments){1 + 3 * pressure,
                             {-speed * cos(k * x) * sin(k * y), speed * sin(k * x) * cos(k * y)}};
}

// The relative rms error of the velocity once it has decayed to about a half. The Reynolds number
// and the viscosity are the same at every size, so the Mach number falls with the spacing.
static double taylor_green_error(int size)
{
    vortices v = {2 * TB_PI / size, 0.64 / size, 0.08};
    int steps = size * size / 8;
    tb_flow_solver *solver =
        solver_for((tb_flow_problem){size + 2, size + 2, v.viscosity, 0, &no_body});
    for (int y = 1; y <= size; y++) {
        for (int x = 1; x <= size; x++) {
            set_flow(solver, x, y, taylor_green(v, x, y, 0));
        }
    }
    for (int n = 0; n < steps; n++) {
        periodic_step(solver);
    }
    double error = 0;
    double norm = 0;
    for (int y = 1; y <= size; y++) {
        for (int x = 1; x <= size; x++) {
            tb_flow_vector u = flow_at(solver, x, y).velocity;
            tb_flow_vector exact = taylor_green(v, x, y, steps).velocity;
            error += pow(u.x - exact.x, 2) + pow(u.y - exact.y, 2);
            norm += pow(exact.x, 2) + pow(exact.y, 2);
        }
    }
    tb_flow_solver_destroy(solver);
    return sqrt(error / norm);
}

TEST(taylor_green_vortices_decay_at_second_order)
{
    const double errors[] = {taylor_green_error(16), taylor_green_error(32),
                             taylor_green_error(64)};
    for (size_t n = 1; n < TB_COUNT(errors); n++) {
        assert_near(log2(errors[n - 1] / errors[n]), 2, 0.1);
    }
    assert_between(errors[2], 0, 2e-3);
}

typedef struct {
    double mass;
    tb_flow_vector momentum;
} totals;

static totals totals_of(const tb_flow_solver *solver)
{
    const tb_flow_body *body = solver->problem.body;
    totals sum = {0};
    for (int y = 1; y < solver->problem.height - 1; y++) {
        for (int x = 1; x < solver->problem.width - 1; x++) {
            if (!body->covers(body, x, y)) {
                tb_flow_moments flow = flow_at(solver, x, y);
                sum.mass += flow.density;
                sum.momentum.x += flow.density * flow.velocity.x;
                sum.momentum.y += flow.density * flow.velocity.y;
            }
        }
    }
    return sum;
}

TEST(a_spinning_disc_keeps_the_mass_and_takes_the_momentum_that_its_force_says)
{
    tb_flow_disc disc = tb_flow_disc_at((tb_flow_vector){20.3, 17.6}, 6.2, -0.01);
    tb_flow_solver *solver = solver_for((tb_flow_problem){47, 38, 0.02, 0, &disc.body});
    for (int y = 0; y < solver->problem.height; y++) {
        for (int x = 0; x < solver->problem.width; x++) {
            set_flow(solver, x, y, (tb_flow_moments){1, {0.08, 0.02}});
        }
    }
    totals before = totals_of(solver);
    tb_flow_vector impulse = {0, 0};
    for (int n = 0; n < 4000; n++) {
        tb_flow_vector force = periodic_step(solver);
        impulse.x += force.x;
        impulse.y += force.y;
    }
    totals after = totals_of(solver);
    assert_near(after.mass / before.mass, 1, 1e-7);
    assert_between(impulse.x, before.momentum.x / 2, 2 * before.momentum.x); // most of it is taken
    assert_near(after.momentum.x + impulse.x, before.momentum.x, 1e-5 * before.momentum.x);
    assert_near(after.momentum.y + impulse.y, before.momentum.y, 1e-5 * before.momentum.x);
    tb_flow_solver_destroy(solver);
}

TEST(the_edges_leave_a_uniform_stream_alone)
{
    tb_flow_solver *solver = solver_for((tb_flow_problem){41, 23, 0.02, 0.08, &no_body});
    for (int y = 0; y < solver->problem.height; y++) {
        for (int x = 0; x < solver->problem.width; x++) {
            set_flow(solver, x, y, (tb_flow_moments){1, {0.08, 0}});
        }
    }
    for (int n = 0; n < 1000; n++) {
        step(solver);
    }
    for (int y = 0; y < solver->problem.height; y++) {
        for (int x = 0; x < solver->problem.width; x++) {
            tb_flow_moments flow = flow_at(solver, x, y);
            assert_near(flow.density, 1, 1e-6);
            assert_near(flow.velocity.x, 0.08, 1e-6);
            assert_near(flow.velocity.y, 0, 1e-6);
        }
    }
    tb_flow_solver_destroy(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poiseuille_flow_is_a_parabola_at_any_viscosity),
        cmocka_unit_test(couette_flow_settles_to_a_straight_line),
        cmocka_unit_test(couette_flow_starts_at_second_order),
        cmocka_unit_test(taylor_green_vortices_decay_at_second_order),
        cmocka_unit_test(a_spinning_disc_keeps_the_mass_and_takes_the_momentum_that_its_force_says),
        cmocka_unit_test(the_edges_leave_a_uniform_stream_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
