// Reading and writing YAML. The reader adds what libyaml leaves out: aliases and `<<` merges,
// a refusal of duplicate keys, and limits on nesting and expansion.
#pragma once

#include "runners/input/node.h"

enum { TB_MOST_KEYS = 1000 }; // in one mapping

// NULL after a mistake that leaves no tree worth checking further.
const tb_node *tb_yaml_read(tb_arena *arena, const tb_source *source, tb_mistakes *mistakes);

const char *tb_yaml_write(tb_arena *arena, const tb_node *root);
