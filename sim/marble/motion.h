// A scripted source of input: a steady tilt, and one toss.
#pragma once

#include "marble/model.h"

// The board gains `speed` along its normal in a half-sine of acceleration that lasts for `rise`,
// and then loses it uniformly over `stop`.
typedef struct {
    double speed;
    double start, rise, stop;
} tb_marble_toss;

typedef struct {
    // Together they are one rotation, by their length, that lowers the board in their direction.
    double tilt_x, tilt_y;
    tb_marble_toss toss;
} tb_marble_motion;

// A motion, laid out in time.
typedef struct {
    tb_marble_input still; // before and after the toss
    double speed;
    double rises_at, brakes_at, ends_at; // all 0 if there is no toss
} tb_marble_script;

tb_marble_script tb_marble_script_of(const tb_marble_motion *motion, double gravity);

// The mean input from the time `from` to `*until`, which is first brought forward to any instant
// between them at which the motion changes abruptly.
tb_marble_input tb_marble_script_input(const tb_marble_script *script, double from, double *until);

// Whether the board is still for the whole time between `from` and `until`.
static inline bool tb_marble_script_is_still(const tb_marble_script *script, double from,
                                             double until)
{
    return from >= script->ends_at || until <= script->rises_at;
}
