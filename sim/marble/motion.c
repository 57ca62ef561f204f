#include "marble/motion.h"

// An instant start or stop is spread over this many seconds, so that it has an acceleration.
static const double instant = 1e-9;

static double sinc(double x)
{
    return x == 0 ? 1 : tb_sin(x) / x;
}

static tb_vec tilted(double gravity, double tilt_x, double tilt_y)
{
    double angle = sqrt(tilt_x * tilt_x + tilt_y * tilt_y);
    double pull = gravity * sinc(angle);
    return (tb_vec){pull * tilt_x, pull * tilt_y, -gravity * tb_cos(angle)};
}

tb_marble_script tb_marble_script_of(const tb_marble_motion *motion, double gravity)
{
    const tb_marble_toss *toss = &motion->toss;
    tb_marble_script script = {.still.gravity = tilted(gravity, motion->tilt_x, motion->tilt_y)};
    if (toss->speed > 0) {
        script.speed = toss->speed;
        script.rises_at = toss->start;
        script.brakes_at = script.rises_at + fmax(toss->rise, instant);
        script.ends_at = script.brakes_at + fmax(toss->stop, instant);
    }
    return script;
}

// The mean of the half-sine, so that the board gains exactly its speed however coarse the steps.
// As a product it stays accurate over the shortest of them, where a difference would cancel.
static double mean_rise(const tb_marble_script *script, double from, double until)
{
    double frequency = TB_PI / (script->brakes_at - script->rises_at);
    double half_span = (until - from) / 2;
    double phase = frequency * (from - script->rises_at + half_span);
    return script->speed * frequency / 2 * tb_sin(phase) * sinc(frequency * half_span);
}

tb_marble_input tb_marble_script_input(const tb_marble_script *script, double from, double *until)
{
    tb_marble_input input = script->still;
    if (from < script->rises_at) {
        *until = fmin(*until, script->rises_at);
    } else if (from < script->brakes_at) {
        *until = fmin(*until, script->brakes_at);
        input.acceleration.z = mean_rise(script, from, *until);
    } else if (from < script->ends_at) {
        *until = fmin(*until, script->ends_at);
        input.acceleration.z = -script->speed / (script->ends_at - script->brakes_at);
    }
    return input;
}
