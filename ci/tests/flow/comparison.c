#include "comparison.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bodies.h"
#include "core/field.h"
#include "core/random.h"
#include "flow/disc.h"
#include "reference.h"

typedef struct {
    tb_flow_solver *solver;
    reference plain;
    tb_hasher *hasher;
} contest;

static void start_at_random(contest *both)
{
    const tb_flow_problem *problem = &both->plain.problem;
    tb_random stream = tb_random_stream((uint64_t)problem->width);
    for (int y = 0; y < problem->height; y++) {
        for (int x = 0; x < problem->width; x++) {
            tb_flow_node *node = reference_node(&both->plain, x, y);
            for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
                node->f[i] = (float)(tb_flow_weight[i] * tb_random_between(&stream, -0.1, 0.1));
            }
            tb_flow_lattice_set(&both->solver->lattice, x, y, node);
        }
    }
}

// NaN agrees with nothing, so two solvers cannot pass by blowing up together.
static bool agree(contest *both, double fast, double plain)
{
    tb_hash_numbers(both->hasher, &fast, 1);
    return fast == plain && !signbit(fast) == !signbit(plain);
}

static bool nodes_agree(contest *both)
{
    const tb_flow_problem *problem = &both->plain.problem;
    for (int y = 0; y < problem->height; y++) {
        for (int x = 0; x < problem->width; x++) {
            if (problem->body->covers(problem->body, x, y)) {
                continue;
            }
            tb_flow_node fast = tb_flow_lattice_get(&both->solver->lattice, x, y);
            const tb_flow_node *plain = reference_node(&both->plain, x, y);
            for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
                if (!agree(both, (double)fast.f[i], (double)plain->f[i])) {
                    fprintf(stderr, "population %d at (%d, %d) is %a, not %a\n", i, x, y,
                            (double)fast.f[i], (double)plain->f[i]);
                    return false;
                }
            }
        }
    }
    return true;
}

static bool pass_agrees(contest *both, int steps, int threads)
{
    tb_flow_outcome outcomes[TB_FLOW_PASS_STEPS];
    tb_flow_solver_pass(both->solver, steps, threads, outcomes);
    for (int k = 0; k < steps; k++) {
        tb_flow_vector fast = outcomes[k].force;
        tb_flow_vector plain = reference_step(&both->plain);
        if (outcomes[k].broke_down || !agree(both, fast.x, plain.x) ||
            !agree(both, fast.y, plain.y)) {
            fprintf(stderr, "the force is (%a, %a), not (%a, %a)%s\n", fast.x, fast.y, plain.x,
                    plain.y, outcomes[k].broke_down ? ", and the flow broke down" : "");
            return false;
        }
    }
    return nodes_agree(both);
}

static bool agrees(const tb_flow_body *body, int width, int height, const tb_flow_kernel *kernel,
                   int threads, tb_hasher *hasher)
{
    // Whole and short passes, from odd and from even steps.
    static const int passes[] = {TB_FLOW_PASS_STEPS, 1, TB_FLOW_PASS_STEPS, 2, 3};

    tb_flow_problem problem = {width, height, .viscosity = 0.03, .speed = 0.05, .body = body};
    contest both = {tb_flow_solver_create(&problem, kernel), reference_create(&problem), hasher};
    if (!both.solver) {
        abort();
    }
    start_at_random(&both);
    bool agreed = true;
    for (size_t n = 0; agreed && n < TB_COUNT(passes); n++) {
        agreed = pass_agrees(&both, passes[n], threads);
    }
    if (!agreed) {
        fprintf(stderr, "by step %lld, on %d by %d nodes and %d threads\n",
                (long long)both.solver->lattice.step, width, height, threads);
    }
    tb_flow_solver_destroy(both.solver);
    reference_destroy(&both.plain);
    return agreed;
}

bool agrees_at_every_width(const tb_flow_kernel *kernel, tb_hasher *hasher)
{
    for (int width = 3; width <= 3 * TB_FLOW_BLOCK + 4; width++) {
        int height = 3 + width % 7;
        speckle dots = speckle_of(width, height + 2, (uint64_t)width);
        if (!agrees(&no_body, width, height, kernel, 1, hasher) ||
            !agrees(&dots.body, width, height + 2, kernel, 1, hasher)) {
            return false;
        }
    }
    return true;
}

bool agrees_on_threads(const tb_flow_kernel *kernel, int threads, tb_hasher *hasher)
{
    const int least_height = 2 + 7 * (2 * TB_FLOW_PASS_STEPS + 1); // for seven bands
    tb_flow_disc disc = tb_flow_disc_at((tb_flow_vector){33.3, 61}, 21, 0.003);
    channel walls = channel_of(least_height + 5, 0.04);
    speckle dots = speckle_of(21, least_height, 1);
    return agrees(&disc.body, 83, least_height + 12, kernel, threads, hasher) &&
           agrees(&walls.body, 34, walls.gap + 2, kernel, threads, hasher) &&
           agrees(&dots.body, dots.width, dots.height, kernel, threads, hasher);
}
