// Drawing figures as SVG, with gnuplot. It is a program of its own, found on the PATH when a report
// is made, so the build does not need it.
#pragma once

#include <stdio.h>

#include "analysis/report/script.h"

bool tb_can_draw(void);
// What to install, if it cannot.
extern const char tb_drawing_advice[];

// The figure is not empty. Sets the size in `plan`.
bool tb_draw(tb_arena *arena, const tb_figure *figure, FILE *svg, tb_drawing_plan *plan,
             tb_error *error);
