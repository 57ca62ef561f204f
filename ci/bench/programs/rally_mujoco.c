// MuJoCo flies the ball of rally_probe.h, by Euler's method and with every unused stage off.
//
// usage: rally_mujoco FLIGHTS
#include <stdio.h>
#include <stdlib.h>

#if __has_include(<mujoco/mujoco.h>) // the benchmark installs it, and the linter may not see it
#include <mujoco/mujoco.h>

#include "rally_probe.h"
#include "stopwatch.h"

// MuJoCo's drag is C rho A v^2, so its coefficient is half of C_D. Its Magnus force is
// C rho V spin x v, or C_L = 8/3 C alpha, and its added mass takes 1/2 from that C.
static const char model_format[] =
    "<mujoco><option timestep='%.17g' density='1.21' integrator='Euler'>"
    "<flag constraint='disable' contact='disable' equality='disable' frictionloss='disable' "
    "limit='disable' actuation='disable' sensor='disable' warmstart='disable' "
    "eulerdamp='disable' midphase='disable' island='disable' autoreset='disable'/></option>"
    "<worldbody><body><freejoint/><geom type='sphere' size='0.02' mass='0.0027' "
    "shellinertia='true' contype='0' conaffinity='0' fluidshape='ellipsoid' "
    "fluidcoef='0.225 0 0 0 %.17g'/></body></worldbody></mujoco>";

int main(int argc, char **argv)
{
    char text[1024], error[256] = "";
    snprintf(text, sizeof text, model_format, 1. / 480, PROBE_LIFT_SLOPE * 3 / 8 + 0.5);
    mjSpec *spec = mj_parseXMLString(text, NULL, error, sizeof error);
    mjModel *model = spec ? mj_compile(spec, NULL) : NULL;
    if (!model || argc != 2) {
        fprintf(stderr, "no model, or no count of flights: %s\n", error);
        return 1;
    }
    mjData *data = mj_makeData(model);
    long flights = strtol(argv[1], NULL, 10);
    double start = stopwatch();
    for (long i = 0; i < flights; i++) {
        mju_copy(data->qpos, (mjtNum[]){PROBE_POSITION, 1, 0, 0, 0}, 7);
        mju_copy(data->qvel, (mjtNum[]){PROBE_VELOCITY, PROBE_SPIN}, 6);
        for (int step = 0; step < PROBE_STEPS; step++) {
            mj_step(model, data);
        }
    }
    printf("{\"rate\": %g, \"end\": [%.17g, %.17g, %.17g], \"version\": \"%s\"}\n",
           (double)flights * PROBE_STEPS / (stopwatch() - start), data->qpos[0], data->qpos[1],
           data->qpos[2], mj_versionString());
    mj_deleteData(data);
    mj_deleteModel(model);
    mj_deleteSpec(spec);
    return 0;
}
#endif
