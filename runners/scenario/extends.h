// Reading a scenario's file together with those that it extends.
#pragma once

#include "runners/input/files.h"
#include "runners/input/node.h"

// One flattened mapping, without `extends`. NULL if some file could not be read as a mapping.
tb_node *tb_read_extended(tb_files *files, const tb_source *source, tb_mistakes *mistakes);

// Removes the names that giving `value` to `name` makes void: a vector's parts, or for `~` the name
// itself and all of its group.
void tb_remove_displaced(tb_node *names, const char *name, const tb_node *value);
