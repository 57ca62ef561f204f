// Moving a value between its column and the experiment's struct of parameters.
#pragma once

#include "runners/plan/plan.h"

// False if the parameter does not accept the value. With NULL for `params`, that is all it does.
bool tb_parameter_put(const tb_origin *origin, const tb_column *column, double value, void *params);
// Says why it does not.
void tb_parameter_refuse(const tb_origin *origin, const tb_column *column, double value,
                         tb_error *cause);

// Its default, given the parameters that it follows. `scratch` has room for all the parameters.
double tb_parameter_derive(const tb_experiment *experiment, const tb_origin *origin,
                           const tb_column *column, const void *params, void *scratch);

// The values that a number accepts, such as "from 0 to 1" or "above 0"; "" for any.
const char *tb_range_text(tb_arena *arena, const tb_range *range);
