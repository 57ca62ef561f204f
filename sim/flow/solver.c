#include "flow/solver.h"

#include <math.h>
#include <stdlib.h>

double tb_flow_solver_bytes(int width, int height)
{
    size_t each_row = TB_FLOW_PASS_STEPS * sizeof(tb_flow_outcome) + sizeof(tb_flow_row_start) +
                      sizeof(tb_flow_span);
    return sizeof(tb_flow_solver) + tb_flow_lattice_bytes(width, height) +
           (double)each_row * height;
}

tb_flow_solver *tb_flow_solver_create(const tb_flow_problem *problem, const tb_flow_kernel *kernel)
{
    tb_flow_solver *solver = calloc(1, sizeof *solver);
    if (!solver) {
        return NULL;
    }
    solver->problem = *problem;
    solver->kernel = kernel;
    solver->relaxation = tb_flow_relaxation_for(problem->viscosity);
    solver->row_outcomes = calloc((size_t)problem->height, sizeof *solver->row_outcomes);
    if (!solver->row_outcomes ||
        !tb_flow_lattice_init(&solver->lattice, problem->width, problem->height) ||
        !tb_flow_walls_init(&solver->walls, problem->body, problem->width, problem->height)) {
        tb_flow_solver_destroy(solver);
        return NULL;
    }
    return solver;
}

void tb_flow_solver_destroy(tb_flow_solver *solver)
{
    if (solver) {
        tb_flow_walls_release(&solver->walls);
        tb_flow_lattice_release(&solver->lattice);
        free(solver->row_outcomes);
        free(solver);
    }
}

void tb_flow_solver_snapshot(tb_flow_solver *solver, tb_snapshot *snapshot)
{
    TB_SNAPSHOT(snapshot, solver->lattice.step);
    tb_snapshot_bytes(snapshot, solver->lattice.slots, solver->lattice.bytes);
}

// The node of least density in a span, or the first whose density is not a number.
static int thinnest_node(tb_flow_row row, tb_flow_span span)
{
    int thinnest = span.begin;
    double least = HUGE_VAL;
    for (int x = span.begin; x < span.end && !isnan(least); x++) {
        tb_flow_node node = tb_flow_row_get(row, x);
        double density = tb_flow_node_moments(&node).density;
        if (!(density >= least)) {
            thinnest = x;
            least = density;
        }
    }
    return thinnest;
}

// Rewrites the top or bottom row. Its ends come last, so the corners are inlet and outlet.
static void rewrite_edge_row(const tb_flow_solver *solver, int edge_y, int inner_y, int64_t step)
{
    const tb_flow_walls *walls = &solver->walls;
    tb_flow_row edge = tb_flow_lattice_row(&solver->lattice, edge_y, step);
    tb_flow_row inner = tb_flow_lattice_row(&solver->lattice, inner_y, step);
    float speed = (float)solver->problem.speed;
    for (size_t n = walls->starts[inner_y].span; n < walls->starts[inner_y + 1].span; n++) {
        solver->kernel->rewrite_side(edge, inner, walls->spans[n], speed);
    }
    if (tb_flow_walls_open_ended(walls, inner_y, solver->problem.width)) {
        solver->kernel->rewrite_ends(edge, solver->problem.width, speed);
    }
}

// One whole step of one inner row, and of the edge nodes beside it.
static void step_row(const tb_flow_solver *solver, int y, int64_t step, tb_flow_outcome *outcome)
{
    const tb_flow_problem *problem = &solver->problem;
    const tb_flow_walls *walls = &solver->walls;
    tb_flow_row row = tb_flow_lattice_row(&solver->lattice, y, step);

    outcome->force = tb_flow_walls_bounce(walls, &solver->lattice, y, step);
    outcome->broke_down = false;
    for (size_t n = walls->starts[y].span; n < walls->starts[y + 1].span; n++) {
        bool healthy = solver->kernel->collide(row, walls->spans[n], &solver->relaxation);
        if (!healthy && !outcome->broke_down) {
            outcome->broke_down = true;
            outcome->x = thinnest_node(row, walls->spans[n]);
            outcome->y = y;
        }
    }
    if (tb_flow_walls_open_ended(walls, y, problem->width)) {
        solver->kernel->rewrite_ends(row, problem->width, (float)problem->speed);
    }
    if (y == 1) {
        rewrite_edge_row(solver, 0, y, step);
    }
    if (y == problem->height - 2) {
        rewrite_edge_row(solver, y + 1, y, step);
    }
}

// A pass covers rows × steps, and a row's step needs the step before from the rows beside it. So
// the rows are divided into bands, each of which narrows by a row a step where it meets another and
// needs nothing from it. The seams between the bands are filled in afterwards.
//
//   step 3   b b b b s s s s s s s s b b b b
//   step 2   b b b b b s s s s s s b b b b b
//   step 1   b b b b b b s s s s b b b b b b
//   step 0   b b b b b b b s s b b b b b b b    rows →
//
// In step k, a tile has the rows from begin + k × begin_slope up to end + k × end_slope.
typedef struct {
    int begin, begin_slope;
    int end, end_slope;
} tile;

// A band needs room for half a seam at each end, and a row to keep the two apart.
enum { MIN_BAND_ROWS = 2 * TB_FLOW_PASS_STEPS + 1 };

// Sweeps a front up the tile with each step one row behind the step before, so that a row is
// fetched from memory once in the pass.
static void step_tile(tb_flow_solver *solver, tile rows, int steps)
{
    for (int front = rows.begin; front < rows.end + 2 * steps; front++) {
        for (int k = 0; k < steps; k++) {
            int y = front - k;
            if (y >= rows.begin + k * rows.begin_slope && y < rows.end + k * rows.end_slope) {
                step_row(solver, y, solver->lattice.step + k + 1, &solver->row_outcomes[y][k]);
            }
        }
    }
}

static int band_start(int band, int bands, int height)
{
    return 1 + (int)((int64_t)(height - 2) * band / bands);
}

static tile band_tile(int band, int bands, int height)
{
    int meets_below = band > 0;
    int meets_above = band < bands - 1;
    return (tile){band_start(band, bands, height) + meets_below, meets_below,
                  band_start(band + 1, bands, height) - meets_above, -meets_above};
}

static tile seam_below(int band, int bands, int height)
{
    int y = band_start(band, bands, height);
    return (tile){y - 1, -1, y + 1, 1};
}

#ifdef _OPENMP
#define OMP(directive) _Pragma(#directive)
#else
#define OMP(directive)
#endif

static void step_bands(tb_flow_solver *solver, int bands, int steps)
{
    int height = solver->problem.height;
    OMP(omp parallel num_threads(bands))
    {
        OMP(omp for schedule(static))
        for (int band = 0; band < bands; band++) {
            step_tile(solver, band_tile(band, bands, height), steps);
        }
        OMP(omp for schedule(static) nowait)
        for (int band = 1; band < bands; band++) {
            step_tile(solver, seam_below(band, bands, height), steps);
        }
    }
}

// Adds up the rows from the bottom, whichever threads stepped them.
static void join_rows(const tb_flow_solver *solver, int steps, tb_flow_outcome *outcomes)
{
    for (int k = 0; k < steps; k++) {
        tb_flow_outcome all = {0};
        for (int y = 1; y < solver->problem.height - 1; y++) {
            const tb_flow_outcome *row = &solver->row_outcomes[y][k];
            all.force.x += row->force.x;
            all.force.y += row->force.y;
            if (row->broke_down && !all.broke_down) {
                all = (tb_flow_outcome){all.force, true, row->x, row->y};
            }
        }
        outcomes[k] = all;
    }
}

void tb_flow_solver_pass(tb_flow_solver *solver, int steps, int threads, tb_flow_outcome *outcomes)
{
    int room = (solver->problem.height - 2) / MIN_BAND_ROWS;
    int bands = threads < room ? threads : room;
    if (bands > 1) {
        step_bands(solver, bands, steps);
    } else {
        step_tile(solver, band_tile(0, 1, solver->problem.height), steps);
    }
    solver->lattice.step += steps;
    join_rows(solver, steps, outcomes);
}
