// What marble/roll takes and gives. The tables in roll_params.h and roll_outputs.h describe each
// member.
#pragma once

#include "marble/motion.h"
#include "marble/presets.h"
#include "marble/tally.h"

typedef enum { TB_MARBLE_FLAT } tb_marble_board_kind;

typedef struct {
    double x, y; // in plan
    double jitter;
    double clearance;
    tb_vec velocity;
    bool rolling;
    tb_vec spin;
} tb_marble_start;

typedef struct {
    tb_marble_board_kind board;
    tb_marble_edition edition;
    tb_marble_ball_kind ball;
    tb_marble_floor_kind floor;
    double ball_density;
    tb_marble_model model;
    tb_marble_start start;
    tb_marble_motion motion;
    double duration, time_step;
    bool stop_at_rest;
} tb_marble_roll_params;

typedef enum { TB_MARBLE_REST, TB_MARBLE_TIMEOUT } tb_marble_outcome;

typedef struct {
    double time;
    tb_vec position, velocity, spin;
    tb_quat orientation;
    double clearance, speed, slip, energy, load, sinkage;
    tb_vec effective_gravity;
} tb_marble_roll_sample;

typedef struct {
    tb_marble_outcome outcome;
    tb_marble_roll_sample last;
    tb_marble_tally tally;
} tb_marble_roll_metrics;
