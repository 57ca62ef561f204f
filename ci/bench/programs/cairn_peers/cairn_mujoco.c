// MuJoCo's side of ci/bench/cairn, tuned for stacking: elliptic cones, an impratio of 10, a solref
// of two steps and a solimp of 0.9999.
#include <stdio.h>

#if __has_include(<mujoco/mujoco.h>) // the benchmark installs it, and the linter may not see it
#include <mujoco/mujoco.h>

#include "cairn_scene.h"

typedef struct {
    mjModel *model;
    mjData *data;
} world;

static void step(void *engine)
{
    world *w = engine;
    mj_step(w->model, w->data);
}

static placement locate(void *engine, int stone)
{
    const mjtNum *q = ((world *)engine)->data->qpos + 7 * (size_t)stone;
    return (placement){{q[0], q[1], q[2]}, {q[4], q[5], q[6], q[3]}};
}

static void describe(FILE *xml, const scene *s)
{
    fprintf(
        xml,
        "<mujoco><option timestep='%.17g' gravity='%.17g 0 %.17g' cone='elliptic' impratio='10'>"
        "<flag multiccd='enable'/></option><size memory='64M'/>"
        "<default><geom friction='%g' density='%g' solref='%.17g 1' solimp='0.9999 0.9999 0.001'/>"
        "</default><asset>",
        1.0 / STEPS_IN_SECOND, s->gravity[0], s->gravity[2], stone_friction, stone_density,
        2.0 / STEPS_IN_SECOND);
    for (int i = 0; i < s->count; i++) {
        fprintf(xml, "<mesh name='stone%d' inertia='convex' vertex='", i);
        for (int k = 0; k < 3 * VERTICES; k++) {
            fprintf(xml, "%.9g ", s->vertices[i][k / 3][k % 3]);
        }
        fputs("'/>", xml);
    }
    fputs("</asset><worldbody><geom type='box' size='5 5 0.5' pos='0 0 -0.5'/>", xml);
    for (int i = 0; i < s->count; i++) {
        fprintf(
            xml,
            "<body pos='%.17g %.17g %.17g'><freejoint/><geom type='mesh' mesh='stone%d'/></body>",
            s->centres[i][0], s->centres[i][1], s->centres[i][2], i);
    }
    fputs("</worldbody></mujoco>", xml);
}

int main(int count, char **arguments)
{
    static scene s;
    char *text = NULL, error[1000] = "";
    size_t size = 0;
    FILE *xml = count == 3 ? open_memstream(&text, &size) : NULL;
    if (!xml) {
        return 2;
    }
    make_scene(&s, arguments[1], arguments[2]);
    describe(xml, &s);
    fclose(xml);
    mjSpec *spec = mj_parseXMLString(text, NULL, error, sizeof error);
    free(text);
    world w = {.model = spec ? mj_compile(spec, NULL) : NULL};
    if (!w.model) {
        fprintf(stderr, "%s\n", spec ? mjs_getError(spec) : error);
        return 1;
    }
    w.data = mj_makeData(w.model);
    run_scene(&s, &w, step, locate);
    return 0;
}

#endif
