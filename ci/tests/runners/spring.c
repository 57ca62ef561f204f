// The smallest whole experiment: a mass on a spring, let go from rest. The manual points here.
#include "spring.h"

#include <stdlib.h>

typedef struct {
    double frequency, amplitude, time_step;
    int64_t steps;
} spring_params;

typedef struct {
    double time, position, velocity;
} spring_state; // also its sample, and its metrics

typedef struct {
    const spring_params *params;
    int64_t step;
    spring_state state;
} spring_run;

#define PARAM(member) .name = #member, .offset = offsetof(spring_params, member)
#define STATE(member) .name = #member, .offset = offsetof(spring_state, member)

static const tb_field param_rows[] = {
    {PARAM(frequency), .unit = "rad/s", .range = TB_ABOVE(0), .fallback = {1},
     .about = "the natural frequency"},
    {PARAM(amplitude), .unit = "m", .fallback = {1}, .about = "where the mass is let go"},
    {PARAM(time_step), .unit = "s", .range = TB_ABOVE(0), .fallback = {0.01},
     .about = "the length of a step"},
    {PARAM(steps), .type = TB_INTEGER, .range = TB_AT_LEAST(1), .fallback = {100},
     .about = "how many to take"},
};

static const tb_field state_rows[] = {
    {STATE(time), .unit = "s", .about = "the time since release"},
    {STATE(position), .unit = "m", .about = "the stretch of the spring"},
    {STATE(velocity), .unit = "m/s", .about = "the rate of that stretch"},
};

static tb_run_size size(const void *params)
{
    const spring_params *p = params;
    return (tb_run_size){.steps = p->steps,
                         .step_time = p->time_step,
                         .step_cost = 1e-8,
                         .samples = (double)p->steps + 1,
                         .bytes = sizeof(spring_run)};
}

static void *create(const void *params, const tb_run_setup *setup, tb_recorder *recorder)
{
    (void)setup; // it draws no random numbers, and has one kernel
    const spring_params *p = params;
    spring_run *run = malloc(sizeof *run);
    if (run) {
        *run = (spring_run){.params = p, .state.position = p->amplitude};
        tb_record_sample(recorder, &run->state);
    }
    return run;
}

// Velocity Verlet: second order, and stable while frequency x time_step < 2.
static tb_run_state advance(void *self, int64_t steps, int threads, tb_recorder *recorder)
{
    (void)threads;
    spring_run *run = self;
    spring_state *s = &run->state;
    const spring_params *p = run->params;
    double half_kick = p->frequency * p->frequency * p->time_step / 2;
    for (; steps > 0 && run->step < p->steps; steps--) {
        s->velocity -= half_kick * s->position;
        s->position += s->velocity * p->time_step;
        s->velocity -= half_kick * s->position;
        s->time = (double)++run->step * p->time_step;
        if (!isfinite(s->velocity)) {
            tb_record_note(recorder, "the motion blew up at %g s; shorten time_step", s->time);
            return TB_DIVERGED;
        }
        tb_record_sample(recorder, s);
    }
    return run->step < p->steps ? TB_RUNNING : TB_FINISHED;
}

static void measure(const void *self, void *metrics, tb_recorder *recorder)
{
    (void)recorder;
    *(spring_state *)metrics = ((const spring_run *)self)->state;
}

static void snapshot(void *self, tb_snapshot *to_or_from)
{
    spring_run *run = self;
    TB_SNAPSHOT(to_or_from, run->step);
    TB_SNAPSHOT(to_or_from, run->state);
}

const tb_experiment spring_release = {
    .name = "spring/release",
    .about = "a mass on a spring, let go from rest",
    .params = TB_FIELDS(param_rows, spring_params),
    .metrics = TB_FIELDS(state_rows, spring_state),
    .series = TB_FIELDS(state_rows, spring_state),
    .size = size,
    .create = create,
    .advance = advance,
    .measure = measure,
    .snapshot = snapshot,
    .destroy = free,
};
