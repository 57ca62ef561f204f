// Plans for experiments that the registry does not know.
#pragma once

#include <stdio.h>

#include "runners/plan/plan.h"

static inline void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

// `path` is written, read and removed.
static inline const tb_plan *plan_for(tb_arena *arena, const tb_experiment *experiment,
                                      const char *path, const char *text, tb_mistakes *mistakes)
{
    write_text(path, text);
    tb_scenario *scenario = tb_scenario_for_gates(arena, path, mistakes);
    remove(path);
    scenario->experiment = experiment;
    return tb_plan_make(scenario, TB_TO_RUN, mistakes);
}
