#include "runners/engine/machine.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "trace/disk.h"

// A file's first number, over its second if it has one. Infinity for "max", -1 or no such file.
static double read_limit(const char *path)
{
    char line[128] = "";
    FILE *file = fopen(path, "re");
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    char *rest;
    double first = (double)strtoll(line, &rest, 10);
    double second = (double)strtoll(rest, NULL, 10);
    return first > 0 ? first / fmax(second, 1) : HUGE_VAL;
}

// The tightest limit that a file sets in this process's group or any above it (cgroup v2).
static double group_limit(const char *name)
{
    tb_arena arena = {0};
    const char *group = "/";
    FILE *file = fopen("/proc/self/cgroup", "re");
    for (char line[1024]; file && fgets(line, sizeof line, file);) {
        if (strncmp(line, "0::/", 4) == 0) {
            group = tb_arena_copy(&arena, line + 3, strcspn(line + 3, "\n"));
        }
    }
    if (file) {
        fclose(file);
    }
    double limit = HUGE_VAL;
    for (bool top = false; !top; group = tb_path_folder(&arena, group)) {
        top = strcmp(group, "/") == 0;
        limit =
            fmin(limit, read_limit(tb_arena_format(&arena, "/sys/fs/cgroup%s/%s", group, name)));
    }
    tb_arena_clear(&arena);
    return limit;
}

static double core_quota(void)
{
    double first_version = read_limit("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") /
                           read_limit("/sys/fs/cgroup/cpu/cpu.cfs_period_us");
    return ceil(fmin(group_limit("cpu.max"), first_version > 0 ? first_version : HUGE_VAL));
}

int tb_available_cores(void)
{
    return (int)fmin(omp_get_num_procs(), core_quota());
}

int tb_default_threads(int processes)
{
    if (getenv("OMP_NUM_THREADS")) {
        return omp_get_max_threads();
    }
    // A launcher that pins each process has already shared the cores out.
    double share = fmin((double)sysconf(_SC_NPROCESSORS_ONLN), core_quota()) / processes;
    return (int)fmax(1, fmin(tb_available_cores(), share));
}

double tb_available_memory(void)
{
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY) {
        memory = fmin(memory, (double)address_space.rlim_cur);
    }
    return fmin(memory, fmin(group_limit("memory.max"),
                             read_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes")));
}

double tb_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
