// flow_cylinder WIDTH HEIGHT STEPS [KERNEL]
//
// Times whole steps of flow/cylinder: the spinning body, the edges, the force, the watch for
// divergence and the spectrum of the lift. Prints its updates in a second, and the memory that the
// run added to the process, in bytes for each node.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "flow/cylinder.h"
#include "stopwatch.h"

// Pages of code and of other files are left out.
static double resident_bytes(void)
{
    static const char key[] = "RssAnon:";
    double bytes = (double)NAN;
    FILE *status = fopen("/proc/self/status", "r");
    if (status) {
        for (char line[256]; fgets(line, sizeof line, status);) {
            if (strncmp(line, key, strlen(key)) == 0) {
                bytes = 1024 * strtod(line + strlen(key), NULL);
            }
        }
        fclose(status);
    }
    return bytes;
}

static tb_kernel kernel_named(const char *name)
{
    tb_kernel kernel = 0;
    while (kernel < TB_KERNEL_COUNT && strcmp(tb_kernel_names[kernel], name) != 0) {
        kernel++;
    }
    return kernel;
}

int main(int argc, char **argv)
{
    const tb_experiment *cylinder = &tb_flow_cylinder;
    tb_run_setup setup = {.kernel = argc > 4 ? kernel_named(argv[4]) : tb_kernel_best()};
    if (argc < 4 || !tb_kernel_supported(setup.kernel)) {
        fputs("usage: flow_cylinder WIDTH HEIGHT STEPS [KERNEL], with a kernel that runs here\n",
              stderr);
        return 2;
    }
    tb_flow_cylinder_params params;
    tb_params_init(cylinder, &params);
    params.size[0] = strtol(argv[1], NULL, 10);
    params.size[1] = strtol(argv[2], NULL, 10);
    tb_params_derive(cylinder, &params);
    params.alpha = 1;
    params.warmup_steps = 0;
    params.sample_steps = strtol(argv[3], NULL, 10);
    tb_error error;
    if (cylinder->check(&params, &error)) {
        fprintf(stderr, "flow_cylinder: %s\n", error.message);
        return 2;
    }

    tb_recorder recorder = {0};
    double bytes_before = resident_bytes();
    void *run = cylinder->create(&params, &setup, &recorder);
    double start = stopwatch();
    if (!run || cylinder->advance(run, params.sample_steps, 1, &recorder) != TB_FINISHED) {
        fputs("flow_cylinder: the run did not finish\n", stderr);
        return 1;
    }
    double seconds = stopwatch() - start;

    double nodes = (double)(params.size[0] * params.size[1]);
    printf("{\"rate\": %g, \"bytes\": %g, \"kernel\": \"%s\"}\n",
           nodes * (double)params.sample_steps / seconds, (resident_bytes() - bytes_before) / nodes,
           tb_kernel_names[setup.kernel]);
    cylinder->destroy(run);
    return 0;
}
