// A figure as a gnuplot script.
//
// A script can run commands, and gnuplot's SVG does not escape all text, so no text from a scenario
// enters one. Each piece stands there as a ticket of its own length, "~INDEX~" and then
// underscores, which is exchanged for the text in the finished drawing.
#pragma once

#include <stdio.h>

#include "analysis/report/figure.h"

typedef struct {
    int width, height; // in pixels
    tb_words texts;    // by the index on their tickets
} tb_drawing_plan;

// The figure is not empty.
tb_drawing_plan tb_write_script(tb_arena *arena, const tb_figure *figure, FILE *script);
