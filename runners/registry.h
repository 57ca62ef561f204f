// The experiments that this build offers, and the identity of the build itself.
#pragma once

#include "core/arena.h"
#include "core/experiment.h"

// Ends in NULL.
extern const tb_experiment *const tb_experiments[];

const tb_experiment *tb_experiment_find(const char *name);
tb_words tb_experiment_names(tb_arena *arena);

// Written by the build. The digest covers every source that can affect a result.
extern const char tb_version[];
extern const char tb_build_digest[];
