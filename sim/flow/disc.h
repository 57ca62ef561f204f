// A disc that spins about its centre: the section of a cylinder.
#pragma once

#include "flow/body.h"

typedef struct {
    tb_flow_body body;
    tb_flow_vector centre;
    double radius; // it covers the nodes within this distance, and those exactly at it
    double spin;   // radians in a step, anticlockwise
} tb_flow_disc;

tb_flow_disc tb_flow_disc_at(tb_flow_vector centre, double radius, double spin);
