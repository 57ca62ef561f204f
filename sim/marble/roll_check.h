// What the ranges of marble/roll's single parameters cannot refuse.
#pragma once

#include "marble/roll_types.h"

// The experiment's `check`.
const char *tb_marble_roll_check(const void *params, tb_error *error);
