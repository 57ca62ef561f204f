#include "flow/disc.h"

static bool covers(const tb_flow_body *self, int x, int y)
{
    const tb_flow_disc *disc = (const tb_flow_disc *)self;
    double dx = x - disc->centre.x;
    double dy = y - disc->centre.y;
    return dx * dx + dy * dy <= disc->radius * disc->radius;
}

static tb_flow_vector velocity(const tb_flow_body *self, double x, double y)
{
    const tb_flow_disc *disc = (const tb_flow_disc *)self;
    return (tb_flow_vector){-disc->spin * (y - disc->centre.y), disc->spin * (x - disc->centre.x)};
}

tb_flow_disc tb_flow_disc_at(tb_flow_vector centre, double radius, double spin)
{
    return (tb_flow_disc){{covers, velocity}, centre, radius, spin};
}
