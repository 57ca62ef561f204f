#include "runners/registry.h"

#include <string.h>

#include "curling/experiments/experiments.h"
#include "flow/cylinder.h"
#include "marble/roll.h"
#include "runners/formats/formats.h"

// clang-format off
const tb_experiment *const tb_experiments[] = {
    &tb_curling_shot,
    &tb_curling_end,
    &tb_curling_game,
    &tb_flow_cylinder,
    &tb_marble_roll,
    NULL,
};
// clang-format on

const tb_file_format *const tb_file_formats[] = {
    NULL,
};

const tb_experiment *tb_experiment_find(const char *name)
{
    size_t i = 0;
    while (tb_experiments[i] && strcmp(tb_experiments[i]->name, name) != 0) {
        i++;
    }
    return tb_experiments[i];
}

tb_words tb_experiment_names(tb_arena *arena)
{
    tb_words names = {0};
    for (size_t i = 0; tb_experiments[i]; i++) {
        *TB_APPEND(arena, names) = tb_experiments[i]->name;
    }
    return names;
}
