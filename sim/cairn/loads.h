// The forces on a stone, apart from gravity and its contacts: water, air, a push and the hand.
#pragma once

#include "cairn/world.h"

// The force is `force` - `drag` v, and the torque `torque` - `spin_drag` w, with the velocities at
// the end of the substep. That keeps any drag or spring stable.
typedef struct {
    tb_vec force, torque;
    double drag, spin_drag;
    double submerged; // the share of the stone's volume
} tb_cairn_load;

// The wind, with the breath where the point is in its cone.
tb_vec tb_cairn_air_at(const tb_cairn_input *input, tb_vec point);

tb_cairn_load tb_cairn_load_on(const tb_cairn_model *model, const tb_cairn_state *state,
                               const tb_cairn_input *input, int body, double substep);
