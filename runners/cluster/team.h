// The processes that share one command: the ranks of `mpirun`, or this one alone. They take runs
// from a common queue, and the first of them looks after the trace.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/error.h"

typedef struct tb_team tb_team;

// With `alone`, or where no launcher has started several, the team is of one.
tb_team *tb_team_join(bool alone, tb_error *error);
void tb_team_leave(tb_team *team);

int tb_team_rank(const tb_team *team);
int tb_team_size(const tb_team *team);
int tb_team_size_on_node(const tb_team *team);

// Any thread may call these two, one at a time. A claim returns the first of `count` indexes that
// no one else will be given; serving lets other ranks' claims through on networks that need it.
int64_t tb_team_claim(tb_team *team, int64_t count);
void tb_team_serve(tb_team *team);

// Every rank must call each of these together.
void tb_team_restart_queue(tb_team *team);
int64_t tb_team_greatest(tb_team *team, int64_t value);
int64_t tb_team_sum(tb_team *team, int64_t value);
// Gives every rank the first one's bytes.
void tb_team_share(tb_team *team, void *bytes, size_t size);
