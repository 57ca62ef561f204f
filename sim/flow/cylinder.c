#include "flow/cylinder.h"

#include <stdlib.h>

#include "core/maths.h"
#include "flow/cylinder_fields.h"
#include "flow/disc.h"
#include "flow/grids.h"
#include "flow/history.h"
#include "flow/spectrum.h"

// Shedding is looked for between these Strouhal numbers.
static const double lowest_strouhal = 0.05;
static const double highest_strouhal = 0.35;

// A finished run warns beyond these.
static const double tolerable_oscillation = 0.01;
static const double tolerable_viscosity_error = 0.001;

typedef struct {
    int64_t step; // 0 while all is well
    int x, y;
} breakdown;

typedef struct {
    const tb_flow_cylinder_params *params;
    tb_flow_disc disc;
    tb_flow_solver *solver;
    tb_flow_history lift, drag;
    tb_flow_spectrum lift_spectrum;
    breakdown breakdown;
} cylinder_run;

static tb_flow_disc disc_of(const tb_flow_cylinder_params *p)
{
    double radius = p->diameter / 2;
    tb_flow_vector centre = {p->centre[0], p->centre[1]};
    return tb_flow_disc_at(centre, radius, -p->alpha * p->lattice_speed / radius);
}

// The time in which the stream travels one diameter, in steps.
static double convective_time(const tb_flow_cylinder_params *p)
{
    return p->diameter / p->lattice_speed;
}

static const char *check(const void *params, tb_error *error)
{
    static const char *const edges[2][2] = {{"inlet", "outlet"}, {"bottom", "top"}};
    const tb_flow_cylinder_params *p = params;
    tb_flow_disc disc = disc_of(p);

    // The outermost nodes are rewritten from the next ones in, so both have to be fluid.
    for (int axis = 0; axis < 2; axis++) {
        double low = 1 + disc.radius;
        double high = (double)p->size[axis] - 2 - disc.radius;
        if (low >= high) {
            tb_fail(error, TB_BAD_INPUT,
                    "a body %g nodes across does not fit in a domain of %lld by %lld, which has to "
                    "be more than 3 nodes larger each way",
                    p->diameter, (long long)p->size[0], (long long)p->size[1]);
            return "body.diameter";
        }
        if (p->centre[axis] <= low || p->centre[axis] >= high) {
            tb_fail(error, TB_BAD_INPUT,
                    "the body touches or crosses the boundary at the %s: its centre has %s = %g, "
                    "which has to be above %g and below %g",
                    edges[axis][p->centre[axis] >= high], axis ? "y" : "x", p->centre[axis], low,
                    high);
            return "body.centre";
        }
    }
    if (!disc.body.covers(&disc.body, (int)round(p->centre[0]), (int)round(p->centre[1]))) {
        tb_fail(error, TB_BAD_INPUT, "a body %g nodes across at (%g, %g) covers no node",
                p->diameter, p->centre[0], p->centre[1]);
        return "body.diameter";
    }
    return NULL;
}

static tb_run_size size(const void *params)
{
    const tb_flow_cylinder_params *p = params;
    int width = (int)p->size[0];
    int height = (int)p->size[1];
    int64_t steps = p->warmup_steps + p->sample_steps;
    double links = 10 * p->diameter; // 4 (1 + √2) for each node of diameter
    return (tb_run_size){
        .steps = steps,
        .step_time = 1,
        .step_cost = 1.2e-9 * (width + 50.0) * height,
        .min_slice = TB_FLOW_PASS_STEPS,
        .samples = (double)steps + 1,
        .bytes = sizeof(cylinder_run) + tb_flow_solver_bytes(width, height) +
                 links * sizeof(tb_flow_link),
        .grid_width = width,
        .grid_height = height,
    };
}

// A uniform stream with a cross-flow of up to 5%, without which the wake would be slow to lose its
// symmetry. The 9.42 is the published figure, not 3π.
static void start_stream(tb_flow_lattice *lattice, double speed)
{
    for (int y = 0; y < lattice->height; y++) {
        double ripple = 0.05 * speed * tb_sin(9.42 * y / lattice->height);
        for (int x = 0; x < lattice->width; x++) {
            tb_flow_vector velocity = {speed, ripple * x / lattice->width};
            tb_flow_node node = tb_flow_equilibrium((tb_flow_moments){1, velocity});
            tb_flow_lattice_set(lattice, x, y, &node);
        }
    }
}

static void *create(const void *params, const tb_run_setup *setup, tb_recorder *recorder)
{
    const tb_flow_cylinder_params *p = params;
    cylinder_run *run = calloc(1, sizeof *run);
    if (!run) {
        return NULL;
    }
    run->params = p;
    run->disc = disc_of(p);
    tb_flow_problem problem = {
        .width = (int)p->size[0],
        .height = (int)p->size[1],
        .viscosity = p->lattice_speed * p->diameter / p->reynolds,
        .speed = p->lattice_speed,
        .body = &run->disc.body,
    };
    run->solver = tb_flow_solver_create(&problem, tb_flow_kernel_for(setup->kernel));
    if (!run->solver) {
        free(run);
        return NULL;
    }
    start_stream(&run->solver->lattice, p->lattice_speed);
    tb_flow_spectrum_init(&run->lift_spectrum, lowest_strouhal / convective_time(p),
                          highest_strouhal / convective_time(p));
    tb_record_sample(recorder, &(tb_flow_cylinder_sample){0});
    return run;
}

static void take_outcome(cylinder_run *run, int64_t step, const tb_flow_outcome *outcome,
                         tb_recorder *recorder)
{
    const tb_flow_cylinder_params *p = run->params;
    double unit_force = 0.5 * p->lattice_speed * p->lattice_speed * p->diameter;
    tb_flow_cylinder_sample sample = {
        .time = (double)step,
        .cl = outcome->force.y / unit_force,
        .cd = outcome->force.x / unit_force,
    };
    tb_record_sample(recorder, &sample);
    if (step > p->warmup_steps) {
        tb_flow_history_add(&run->lift, sample.cl);
        tb_flow_history_add(&run->drag, sample.cd);
        tb_flow_spectrum_add(&run->lift_spectrum, sample.cl);
    }
    if (outcome->broke_down && !run->breakdown.step) {
        run->breakdown = (breakdown){step, outcome->x, outcome->y};
    }
}

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

// A breakdown may come early in a pass, whose other steps are taken by the time that it is known.
// Stopping a fixed number of steps after it leaves the same state however the passes fell.
static int64_t steps_left(const cylinder_run *run)
{
    int64_t last = run->params->warmup_steps + run->params->sample_steps;
    if (run->breakdown.step) {
        last = lesser(last, run->breakdown.step + TB_FLOW_PASS_STEPS - 1);
    }
    return last - run->solver->lattice.step;
}

static tb_run_state advance(void *state, int64_t steps, int threads, tb_recorder *recorder)
{
    cylinder_run *run = state;
    while (steps > 0 && steps_left(run) > 0) {
        int pass = (int)lesser(lesser(steps, steps_left(run)), TB_FLOW_PASS_STEPS);
        int64_t first = run->solver->lattice.step + 1;
        tb_flow_outcome outcomes[TB_FLOW_PASS_STEPS];
        tb_flow_solver_pass(run->solver, pass, threads, outcomes);
        for (int k = 0; k < pass; k++) {
            take_outcome(run, first + k, &outcomes[k], recorder);
        }
        steps -= pass;
    }
    if (steps_left(run) > 0) {
        return TB_RUNNING;
    }
    if (!run->breakdown.step) {
        return TB_FINISHED;
    }
    // A lower lattice_speed is no cure: it lowers the viscosity in proportion.
    tb_record_note(recorder,
                   "the flow blew up at step %lld, at node (%d, %d), where the density was no "
                   "longer positive; try more nodes across the body, or a lower reynolds or alpha",
                   (long long)run->breakdown.step, run->breakdown.x, run->breakdown.y);
    return TB_DIVERGED;
}

static void warn(const cylinder_run *run, const tb_flow_cylinder_metrics *metrics,
                 tb_recorder *recorder)
{
    if (metrics->oscillation > tolerable_oscillation) {
        tb_record_note(recorder,
                       "the force has a numerical oscillation of rms %.3g with a period of two "
                       "steps, which can bias the means; try moving body.centre by half a node, or "
                       "more nodes across the body",
                       metrics->oscillation);
    }
    double viscosity = tb_flow_relaxation_viscosity(&run->solver->relaxation);
    double ratio = run->solver->problem.viscosity / viscosity;
    if (!(fabs(ratio - 1) <= tolerable_viscosity_error)) {
        tb_record_note(recorder,
                       "single precision cannot hold this viscosity: the flow has a Reynolds "
                       "number of %.4g, not %.4g",
                       run->params->reynolds * ratio, run->params->reynolds);
    }
}

static void measure(const void *state, void *metrics, tb_recorder *recorder)
{
    const cylinder_run *run = state;
    tb_flow_line wake = tb_flow_spectrum_strongest(&run->lift_spectrum);
    *(tb_flow_cylinder_metrics *)metrics = (tb_flow_cylinder_metrics){
        .cl = run->lift.mean,
        .cd = run->drag.mean,
        .cl_rms = tb_flow_history_rms(&run->lift),
        .cd_rms = tb_flow_history_rms(&run->drag),
        .shedding = wake.rms,
        .strouhal = wake.frequency * convective_time(run->params),
        .oscillation = tb_hypot(tb_flow_history_alternation(&run->lift),
                                tb_flow_history_alternation(&run->drag)),
        .peak_mach = tb_flow_peak_mach(run->solver),
    };
    warn(run, metrics, recorder);
}

static void snapshot(void *state, tb_snapshot *bytes)
{
    cylinder_run *run = state;
    tb_flow_solver_snapshot(run->solver, bytes);
    TB_SNAPSHOT(bytes, run->lift);
    TB_SNAPSHOT(bytes, run->drag);
    TB_SNAPSHOT(bytes, run->lift_spectrum);
    TB_SNAPSHOT(bytes, run->breakdown);
}

static void destroy(void *state)
{
    cylinder_run *run = state;
    if (run) {
        tb_flow_solver_destroy(run->solver);
        free(run);
    }
}

static void paint_velocity(const void *run, float *values)
{
    tb_flow_paint_velocity(((const cylinder_run *)run)->solver, values);
}

static void paint_vorticity(const void *run, float *values)
{
    tb_flow_paint_vorticity(((const cylinder_run *)run)->solver, values);
}

static void paint_density(const void *run, float *values)
{
    tb_flow_paint_density(((const cylinder_run *)run)->solver, values);
}

static const tb_grid grids[] = {
    {"velocity", NULL, "velocity, in nodes a step; inside the body, the body's", 2, paint_velocity},
    {"vorticity", NULL, "curl of the velocity, per step, positive anticlockwise", 1,
     paint_vorticity},
    {"density", NULL, "density, which is 1 at the outlet; the pressure is a third of it", 1,
     paint_density},
};

static const tb_scene_item scene[] = {
    {.name = "domain", .shape = "rectangle", .size = "domain.size"},
    {.name = "cylinder", .shape = "disc", .diameter = "body.diameter", .position = "body.centre"},
};

const tb_experiment tb_flow_cylinder = {
    .name = "flow/cylinder",
    .about = "lift, drag and vortex shedding of a spinning cylinder, by lattice Boltzmann",
    .params = TB_FIELDS(tb_flow_cylinder_param_rows, tb_flow_cylinder_params),
    .metrics = TB_FIELDS(tb_flow_cylinder_metric_rows, tb_flow_cylinder_metrics),
    .series = TB_FIELDS(tb_flow_cylinder_series_rows, tb_flow_cylinder_sample),
    .grids = grids,
    .grid_count = TB_COUNT(grids),
    .scene = scene,
    .scene_count = TB_COUNT(scene),
    .uses_threads = true,
    .check = check,
    .size = size,
    .create = create,
    .advance = advance,
    .measure = measure,
    .snapshot = snapshot,
    .destroy = destroy,
};
