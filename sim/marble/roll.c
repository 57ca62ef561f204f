// A run of marble/roll: it feeds the script to the step, and reports what follows.
#include "marble/roll.h"

#include <stdlib.h>

#include "core/random.h"
#include "marble/footing.h"
#include "marble/roll_effort.h"
#include "marble/roll_outputs.h"
#include "marble/roll_params.h"

typedef struct {
    tb_marble_observer observer; // first, so that its functions can find the run
    tb_recorder *recorder;       // of the call in progress
    const tb_marble_roll_params *params;
    tb_marble_script script;
    int64_t step_count;

    // What changes.
    int64_t steps_taken;
    tb_marble_state state;
    tb_marble_input input; // of the latest step
    tb_marble_tally tally;
} roll_run;

static const char *check(const void *params, tb_error *error)
{
    const tb_marble_roll_params *p = params;
    const tb_marble_coefficients *c = &p->model.floor.coefficients;
    if (c->mu_k > c->mu_s) {
        tb_fail(error, TB_BAD_INPUT,
                "kinetic friction (contact.mu_k, %g) cannot exceed static friction "
                "(contact.mu_s, %g); set both",
                c->mu_k, c->mu_s);
        return "contact.mu_k";
    }
    return tb_marble_roll_check_effort(p, error);
}

static tb_run_size size(const void *params)
{
    const tb_marble_roll_params *p = params;
    int64_t steps = tb_marble_roll_steps(p);
    double inner_steps = tb_marble_roll_inner_steps(p);
    return (tb_run_size){
        .steps = steps,
        .step_time = p->time_step,
        .step_cost = 2e-7 * inner_steps,
        .samples = 1 + (double)steps * inner_steps,
        .bytes = sizeof(roll_run),
    };
}

static tb_marble_roll_sample sample_of(const roll_run *run, const tb_marble_input *input)
{
    const tb_marble_model *model = &run->params->model;
    const tb_marble_ball *ball = &model->ball;
    const tb_marble_state *state = &run->state;
    tb_marble_contact floor = tb_marble_floor_contact(model, state->position);
    tb_vec gravity = tb_marble_effective_gravity(input);
    tb_marble_footing footing = {0};
    if (state->grounded) {
        footing = tb_marble_footing_on(model, &floor, gravity);
    }

    double speed = tb_vec_length(state->velocity);
    double rim_speed = tb_vec_length(state->spin) * ball->radius;
    double kinetic = (speed * speed + ball->inertia_factor * rim_speed * rim_speed) / 2;
    tb_vec from_origin = tb_vec_subtract(state->position, (tb_vec){0, 0, ball->radius});
    return (tb_marble_roll_sample){
        .time = state->time,
        .position = state->position,
        .velocity = state->velocity,
        .spin = state->spin,
        .orientation = state->orientation,
        .clearance = floor.gap,
        .speed = speed,
        .slip = tb_vec_length(tb_marble_slip(state, floor.normal, ball->radius)),
        .energy = ball->mass * (kinetic - tb_vec_dot(input->gravity, from_origin)),
        .load = ball->mass * footing.load,
        .sinkage = footing.sinkage,
        .effective_gravity = gravity,
    };
}

static void report_sample(const roll_run *run, tb_recorder *recorder)
{
    if (tb_recorder_wants_samples(recorder)) {
        tb_marble_roll_sample sample = sample_of(run, &run->input);
        tb_record_sample(recorder, &sample);
    }
}

// Whether the ball is at rest on a board that stays still up to the time `until`.
static bool rests_until(const roll_run *run, double until)
{
    return tb_marble_script_is_still(&run->script, run->state.time, until) &&
           tb_marble_is_at_rest(&run->params->model, &run->state, &run->script.still);
}

static bool has_ended(const roll_run *run)
{
    const tb_marble_roll_params *p = run->params;
    return run->state.time >= p->duration || (p->stop_at_rest && rests_until(run, p->duration));
}

static bool on_move(tb_marble_observer *self, const tb_marble_state *state)
{
    roll_run *run = (roll_run *)self;
    bool time_passed = state->time > run->tally.time; // an instant gets only one sample
    tb_marble_tally_move(&run->tally, &run->params->model, state);
    if (!time_passed) {
        return true;
    }
    report_sample(run, run->recorder);
    return !has_ended(run);
}

static void on_event(tb_marble_observer *self, const tb_marble_event *event)
{
    roll_run *run = (roll_run *)self;
    tb_marble_tally_event(&run->tally, event);
    tb_record_event(run->recorder, event);
}

static tb_vec start_position(const tb_marble_roll_params *p, uint64_t key)
{
    const tb_marble_start *start = &p->start;
    tb_vec position = {start->x, start->y, p->model.ball.radius + start->clearance};
    if (start->jitter > 0) {
        tb_random stream = tb_random_stream(key);
        position.x += tb_random_between(&stream, -start->jitter, start->jitter);
        position.y += tb_random_between(&stream, -start->jitter, start->jitter);
    }
    return position;
}

static void *create(const void *params, const tb_run_setup *setup, tb_recorder *recorder)
{
    const tb_marble_roll_params *p = params;
    roll_run *run = calloc(1, sizeof *run);
    if (!run) {
        return NULL;
    }
    run->observer = (tb_marble_observer){on_move, on_event};
    run->params = p;
    run->script = tb_marble_script_of(&p->motion, p->model.gravity);
    run->step_count = tb_marble_roll_steps(p);
    run->state = tb_marble_place(&p->model, start_position(p, setup->stream), p->start.velocity,
                                 p->start.spin);
    run->input = run->script.still;
    run->tally = tb_marble_tally_start(&p->model, &run->state);
    report_sample(run, recorder);
    return run;
}

// One tick of the clock, split wherever the input changes abruptly.
static bool take_step(roll_run *run)
{
    const tb_marble_roll_params *p = run->params;
    run->steps_taken++;
    bool is_last = run->steps_taken == run->step_count;
    double end = is_last ? p->duration : (double)run->steps_taken * p->time_step;
    do {
        double until = end;
        run->input = tb_marble_script_input(&run->script, run->state.time, &until);
        if (!tb_marble_step(&p->model, &run->state, &run->input, until, &run->observer)) {
            return false;
        }
    } while (run->state.time < end && !has_ended(run));
    return true;
}

static tb_run_state advance(void *self, int64_t steps, int threads, tb_recorder *recorder)
{
    (void)threads;
    roll_run *run = self;
    run->recorder = recorder;
    for (; !has_ended(run); steps--) {
        if (steps <= 0) {
            return TB_RUNNING;
        }
        if (!take_step(run)) {
            tb_record_note(recorder,
                           "at %g s and %g m/s, the ball needed more than %d inner steps in one "
                           "step; shorten time_step",
                           run->state.time, tb_vec_length(run->state.velocity),
                           TB_MARBLE_MAX_INNER_STEPS);
            return TB_DIVERGED;
        }
    }
    return TB_FINISHED;
}

static void measure(const void *self, void *metrics, tb_recorder *recorder)
{
    const roll_run *run = self;
    bool rests = rests_until(run, run->state.time);
    tb_marble_roll_metrics *m = metrics;
    m->outcome = rests ? TB_MARBLE_REST : TB_MARBLE_TIMEOUT;
    m->last = sample_of(run, rests ? &run->script.still : &run->input);
    m->tally = run->tally;
    if (!tb_marble_tally_knows_rebound(&run->tally, &run->params->model, &run->state)) {
        m->tally.first_rebound = (double)NAN;
        if (run->tally.landings > 0) {
            tb_record_note(recorder, "the first rebound was still rising at the end, so "
                                     "first_rebound is NaN; lengthen duration");
        }
    }
}

static void snapshot(void *self, tb_snapshot *store)
{
    roll_run *run = self;
    TB_SNAPSHOT(store, run->steps_taken);
    TB_SNAPSHOT(store, run->state);
    TB_SNAPSHOT(store, run->input);
    TB_SNAPSHOT(store, run->tally);
}

static const tb_scene_item scene[] = {
    {.name = "board", .shape = "plane", .material = "floor"},
    {.name = "ball",
     .shape = "sphere",
     .radius = "ball.radius",
     .material = "ball",
     .position = "series.position",
     .orientation = "series.orientation"},
};

const tb_experiment tb_marble_roll = {
    .name = "marble/roll",
    .about = "A ball rolls, slides and bounces on a tilted, tossed board",
    .params = TB_FIELDS(param_rows, tb_marble_roll_params),
    .metrics = TB_FIELDS(metric_rows, tb_marble_roll_metrics),
    .series = TB_FIELDS(series_rows, tb_marble_roll_sample),
    .events = TB_FIELDS(event_rows, tb_marble_event),
    .replay_rate = 240,
    .scene = scene,
    .scene_count = TB_COUNT(scene),
    .check = check,
    .size = size,
    .create = create,
    .advance = advance,
    .measure = measure,
    .snapshot = snapshot,
    .destroy = free,
};
