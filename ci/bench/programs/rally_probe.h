// A flight that both tumble and MuJoCo can make: lift in proportion to spin, which never decays.
#pragma once

#define PROBE_POSITION -1.5, 0, 0.3
#define PROBE_VELOCITY 9, 0, 2
#define PROBE_SPIN 0, 300, 0
#define PROBE_LIFT_SLOPE 0.33 // C_L over alpha
#define PROBE_STEPS 240
