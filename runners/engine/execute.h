// Making the runs that a store lacks.
//
// Work goes in rounds of a second or so. In each, the first thread writes what the round before
// finished while the others compute, so that no thread waits on the disk and HDF5 sees only one.
// Threads go across runs; when fewer runs are left than threads, the spare ones go inside the runs.
#pragma once

#include "runners/cluster/team.h"
#include "runners/plan/survey.h"
#include "runners/store/store.h"

typedef struct {
    tb_store *store;
    tb_team *team;
    const tb_survey *survey;
    int threads;
    tb_kernel kernel;
    bool fail_fast;            // stop at the first run that does not end well
    double checkpoint_seconds; // between a long run's checkpoints; 0 leaves it to their cost
    FILE *progress;            // may be NULL
    const char *name;
} tb_job;

typedef struct {
    int64_t made;
    int64_t resumed;    // from a checkpoint
    int64_t failed_run; // the one that `fail_fast` stopped at, or -1
} tb_job_report;

// Stops early at a signal or a fault, with finished runs saved as far as the disk allows.
bool tb_execute(const tb_job *job, tb_job_report *report, tb_error *error);
