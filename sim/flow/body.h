// A solid in the flow, as the solver sees it. Its surface may slide, but its shape is fixed.
#pragma once

#include <stdbool.h>

#include "flow/d2q9.h"

typedef struct tb_flow_body tb_flow_body;

// A shape has this as its first member.
struct tb_flow_body {
    bool (*covers)(const tb_flow_body *self, int x, int y);
    tb_flow_vector (*velocity)(const tb_flow_body *self, double x, double y);
};
