// flow/cylinder: lift, drag and vortex shedding of a spinning cylinder in a uniform stream.
// Everything is in lattice units. The field tables in cylinder_fields.c describe each member.
#pragma once

#include "core/experiment.h"

typedef enum { TB_FLOW_WALL_HALFWAY } tb_flow_wall_rule;

typedef struct {
    int64_t size[2];
    double diameter;
    double centre[2];
    tb_flow_wall_rule wall;
    double reynolds;
    double alpha;
    double lattice_speed;
    int64_t warmup_steps;
    int64_t sample_steps;
} tb_flow_cylinder_params;

typedef struct {
    double cl, cd;
    double cl_rms, cd_rms;
    double shedding, strouhal;
    double oscillation;
    double peak_mach;
} tb_flow_cylinder_metrics;

typedef struct {
    double time;
    double cl, cd;
} tb_flow_cylinder_sample;

extern const tb_experiment tb_flow_cylinder;
