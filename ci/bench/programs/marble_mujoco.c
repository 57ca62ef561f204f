// MuJoCo's side of ci/bench/marble: a steel ball of radius 5 mm on a heightfield, at 960 Hz.
//
// usage: marble_mujoco TASK default|tuned
// TASK holds the columns, the rows, the board's size, the start and the duration, then the heights.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if __has_include(<mujoco/mujoco.h>) // the benchmark installs it, and the linter may not see it
#include <mujoco/mujoco.h>

#include "stopwatch.h"

enum { COLUMNS, ROWS, WIDTH, LENGTH, X, Y, Z, DURATION, HEIGHTS, MOST_NUMBERS = 100000 };

#define MODEL                                                                                      \
    "<mujoco><option timestep='%.17g' %s><flag sensor='disable' actuation='disable'/></option>"    \
    "<default><geom friction='0.25 0 0' %s/></default>"                                            \
    "<asset><hfield name='board' ncol='%.0f' nrow='%.0f' size='%.17g %.17g %.17g 0.01'/></asset>"  \
    "<worldbody><geom type='hfield' hfield='board' pos='%.17g %.17g %.17g'/>"                      \
    "<body pos='%.17g %.17g %.17g'><freejoint/><geom size='0.005' density='7900'/></body>"         \
    "</worldbody></mujoco>"

static mjModel *model_of(const double *task, int tuned)
{
    const double *heights = task + HEIGHTS;
    int count = (int)(task[COLUMNS] * task[ROWS]);
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (int i = 0; i < count; i++) {
        low = fmin(low, heights[i]);
        high = fmax(high, heights[i]);
    }
    char xml[2048], error[256] = "";
    snprintf(xml, sizeof xml, MODEL, 1.0 / 960, tuned ? "cone='elliptic' impratio='10'" : "",
             tuned ? "solref='0.0020834 1' solimp='0.99 0.99 0.001'" : "", task[COLUMNS],
             task[ROWS], task[WIDTH] / 2, task[LENGTH] / 2, high - low, task[WIDTH] / 2,
             task[LENGTH] / 2, low, task[X], task[Y], task[Z]);
    mjSpec *spec = mj_parseXMLString(xml, NULL, error, sizeof error);
    mjModel *model = spec ? mj_compile(spec, NULL) : NULL;
    for (int i = 0; model && i < count; i++) {
        model->hfield_data[i] = (float)((heights[i] - low) / (high - low));
    }
    fputs(error, stderr);
    mj_deleteSpec(spec);
    return model;
}

int main(int count, char **words)
{
    static double task[MOST_NUMBERS];
    FILE *file = count == 3 ? fopen(words[1], "r") : NULL;
    if (!file) {
        return 2;
    }
    char word[64];
    for (int i = 0; i < MOST_NUMBERS && fscanf(file, "%63s", word) == 1; i++) {
        task[i] = strtod(word, NULL);
    }
    fclose(file);
    mjModel *model = model_of(task, strcmp(words[2], "tuned") == 0);
    if (!model) {
        return 1;
    }
    mjData *data = mj_makeData(model);
    double simulated = 0, distance = 0, start = stopwatch();
    while (stopwatch() - start < 0.4) {
        mj_resetData(model, data);
        distance = 0;
        for (long step = lround(task[DURATION] * 960); step > 0; step--) {
            double x = data->qpos[0], y = data->qpos[1];
            mj_step(model, data);
            distance += hypot(data->qpos[0] - x, data->qpos[1] - y);
        }
        simulated += data->time;
    }
    printf("{\"rate\": %g, \"distance\": %.17g, \"version\": \"%s\"}\n",
           simulated / (stopwatch() - start), distance, mj_versionString());
    mj_deleteData(data);
    mj_deleteModel(model);
    return 0;
}
#endif
