// The stones that a scenario places.
#pragma once

#include "curling/experiments/params.h"

// Places `place.stoneN`, and then gives each record of `layout` the lowest number from `lowest`
// that is free for its team. Returns NULL, or else the name of the parameter to blame, with the
// cause.
const char *tb_curling_lay_out(const tb_curling_params *params, const tb_curling_model *model,
                               tb_curling_colour hammer, int lowest, tb_curling_stones *stones,
                               tb_error *error);
