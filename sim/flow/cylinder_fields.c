#include "flow/cylinder_fields.h"

#include "flow/cylinder.h"

#define PARAM(text, member) .name = (text), .offset = offsetof(tb_flow_cylinder_params, member)
#define METRIC(member) .name = #member, .offset = offsetof(tb_flow_cylinder_metrics, member)
#define SERIES(member) .name = #member, .offset = offsetof(tb_flow_cylinder_sample, member)

static const char *const wall_rules[] = {"halfway", NULL};

static void derive_centre(void *params)
{
    tb_flow_cylinder_params *p = params;
    p->centre[0] = (double)p->size[0] / 4;
    p->centre[1] = (double)p->size[1] / 2;
}

// The defaults are the set-up of the published table (pong, github.com/minormobius/agent01).
const tb_field tb_flow_cylinder_param_rows[] = {
    {PARAM("domain.size", size), .type = TB_INTEGER, .components = 2,
     .about = "length along the stream and height across it, in nodes", .range = TB_BETWEEN(5, 1e6),
     .fallback = {512, 256}},
    {PARAM("body.diameter", diameter), .about = "diameter of the cylinder, in nodes",
     .range = TB_AT_LEAST(1), .fallback = {24}},
    {PARAM("body.centre", centre), .components = 2,
     .about = "position of the axis, in nodes from the bottom of the inlet; by default a quarter "
              "of the way along and half of the way up",
     .follows = "domain.size", .derive = derive_centre},
    {PARAM("body.wall", wall), .type = TB_CHOICE, .choices = wall_rules,
     .about = "where the surface lies: halfway between fluid and solid nodes, as a staircase"},
    {PARAM("reynolds", reynolds),
     .about = "Reynolds number, on the diameter and the stream's speed", .range = TB_ABOVE(0),
     .fallback = {100}},
    {PARAM("alpha", alpha),
     .about = "surface speed over the stream's; positive turns clockwise and lifts towards +y",
     .range = TB_BETWEEN(-1000, 1000)},
    {PARAM("lattice_speed", lattice_speed),
     .about = "speed of the stream, in nodes a step; that of sound is 0.577",
     .range = TB_BETWEEN(1e-6, 0.577), .fallback = {0.08}},
    {PARAM("warmup_steps", warmup_steps), .type = TB_INTEGER,
     .about = "time left for the wake to settle, in steps", .range = TB_BETWEEN(0, 1e12),
     .fallback = {26000}},
    {PARAM("sample_steps", sample_steps), .type = TB_INTEGER,
     .about = "time after the warm-up over which the metrics are taken, in steps",
     .range = TB_BETWEEN(1, 1e12), .fallback = {18000}},
};

const tb_field tb_flow_cylinder_metric_rows[] = {
    {METRIC(cl), .about = "mean lift coefficient, towards +y"},
    {METRIC(cd), .about = "mean drag coefficient"},
    {METRIC(cl_rms), .about = "rms of the lift coefficient about its mean, at all frequencies"},
    {METRIC(cd_rms), .about = "rms of the drag coefficient about its mean, at all frequencies"},
    {METRIC(shedding),
     .about = "rms of the strongest line of the lift coefficient at Strouhal numbers 0.05 to 0.35"},
    {METRIC(strouhal),
     .about = "Strouhal number of that line; it means nothing when the wake does not shed"},
    {METRIC(oscillation),
     .about = "rms of the part of the force coefficient that reverses at every step, which is "
              "numerical error"},
    {METRIC(peak_mach),
     .about = "greatest speed of the fluid at the last step, over that of sound"},
};

const tb_field tb_flow_cylinder_series_rows[] = {
    {SERIES(time), .about = "time from the start of the warm-up, in steps"},
    {SERIES(cl), .about = "lift coefficient in this step; 0 before the first"},
    {SERIES(cd), .about = "drag coefficient in this step; 0 before the first"},
};
