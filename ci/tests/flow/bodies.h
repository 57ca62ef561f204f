// Bodies that only tests have a use for.
#pragma once

#include <stdint.h>

#include "flow/body.h"

extern const tb_flow_body no_body;

// Walls that fill the rows y = 0 and y = gap + 1, so that their surfaces are `gap` apart.
typedef struct {
    tb_flow_body body;
    int gap;
    double lid_speed; // of the upper wall, towards +x
} channel;

channel channel_of(int gap, double lid_speed);

// One node in eight, at random, each sliding its own way: spans of every length and alignment.
typedef struct {
    tb_flow_body body;
    int width, height; // of the lattice, whose two outermost rings it keeps off
    uint64_t seed;
} speckle;

speckle speckle_of(int width, int height, uint64_t seed);
