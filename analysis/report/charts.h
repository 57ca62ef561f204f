// Turning a plot into figures.
#pragma once

#include "analysis/report/points.h"

// Adds one figure, or for a field one for each of a few runs. Where there is nothing to draw, the
// figure is empty and its caption says why.
bool tb_chart(tb_arena *arena, const tb_study *study, const tb_plot *plot, tb_figures *figures,
              tb_error *error);

// The kinds, for tb_chart. Those of points are given at least one, and axes with their labels.
void tb_chart_lines(tb_points *points, tb_figure *figure);
void tb_chart_histogram(tb_points *points, tb_figure *figure);
void tb_chart_heat_map(tb_points *points, tb_figure *figure);
bool tb_chart_trajectories(tb_arena *arena, const tb_study *study, const tb_plot *plot,
                           tb_figure *figure, tb_error *error);
bool tb_chart_fields(tb_arena *arena, const tb_study *study, const tb_plot *plot,
                     tb_figures *figures, tb_error *error);

// The scenario's own label for a channel, or else the column's name and unit.
const char *tb_chart_label(tb_arena *arena, const tb_plot *plot, tb_channel channel,
                           const tb_column *column);
