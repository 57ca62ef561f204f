// The one source of every kernel. Define LANES and KERNEL, the name to give it, before including.

// On x86-64 GCC leaves instructions in the order of the source unless it is asked not to.
// Interleaving the collision's chains makes it a tenth faster, and changes no result. Contraction
// is named again because this pragma can make GCC forget the options on its command line.
#if defined(__x86_64__) && !defined(__clang__)
#pragma GCC optimize("schedule-insns", "sched-pressure", "rename-registers", "fp-contract=off")
#endif

#include "flow/collision.h"
#include "flow/kernel.h"

_Static_assert(TB_FLOW_BLOCK % LANES == 0, "a vector must not straddle two blocks");

// Where each direction's arrivals lie in a row. Held as a local value, the addresses stay in
// registers; read through the row, they would be fetched again after every store.
typedef struct {
    float *line[TB_FLOW_DIRECTIONS];
} lines;

INLINE lines lines_of(tb_flow_row row)
{
    lines all;
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        all.line[i] = tb_flow_arriving(row, i, 0);
    }
    return all;
}

INLINE nodes load_arriving(const lines *row, ptrdiff_t x)
{
    nodes in;
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        in.f[i] = lanes_load(row->line[i] + x);
    }
    return in;
}

INLINE void store_leaving(const lines *row, ptrdiff_t x, const nodes *out)
{
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        lanes_store(row->line[i] + x, out->f[tb_flow_opposite[i]]);
    }
}

// The slots of the other lanes are written back as they were.
INLINE void store_some_leaving(const lines *row, ptrdiff_t x, const nodes *out, lane_mask some)
{
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        float *slots = row->line[i] + x;
        lanes_store(slots, lanes_choose(some, out->f[tb_flow_opposite[i]], lanes_load(slots)));
    }
}

// The first node of the aligned vector that holds node x.
INLINE int vector_start(int x)
{
    return x - (x - 1) % LANES;
}

// Finishes the vector at x, which may hold nodes outside the span. Returns the healthy lanes.
INLINE lane_mask finish_some(const lines *row, ptrdiff_t x, tb_flow_span span,
                             const collision *begun)
{
    lane_mask inside = lanes_between(span.begin - (int)x, span.end - (int)x);
    nodes out = finish_collision(begun);
    store_some_leaving(row, x, &out, inside);
    return begun->healthy | ~inside;
}

static bool collide(tb_flow_row slots, tb_flow_span span, const tb_flow_relaxation *relaxation)
{
    const tb_flow_relaxation rates = *relaxation;
    const lines row = lines_of(slots);
    const ptrdiff_t last = vector_start(span.end - 1);

    lane_mask healthy = ~(lane_mask){0};
    ptrdiff_t x = vector_start(span.begin);
    if (x < span.begin && x < last) {
        nodes in = load_arriving(&row, x);
        collision first = begin_collision(&in, rates);
        healthy = finish_some(&row, x, span, &first);
        x += LANES;
    }
    // Each turn finishes one vector and begins the next. The two do not depend on each other, so
    // the processor has work to do while it waits for loads and for the division.
    nodes in = load_arriving(&row, x);
    collision begun = begin_collision(&in, rates);
    for (; x < last; x += LANES) {
        healthy &= begun.healthy;
        nodes out = finish_collision(&begun);
        in = load_arriving(&row, x + LANES);
        store_leaving(&row, x, &out);
        begun = begin_collision(&in, rates);
    }
    return lanes_all(healthy & finish_some(&row, last, span, &begun));
}

static void rewrite_side(tb_flow_row edge, tb_flow_row inner, tb_flow_span span, float speed)
{
    const lines row = lines_of(edge);
    for (int x = vector_start(span.begin); x < span.end; x += LANES) {
        nodes in;
        UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
        {
            in.f[i] = lanes_load(tb_flow_leaving(inner, i, x));
        }
        nodes out = extrapolate(&in, (lane_mask){0}, speed);
        store_some_leaving(&row, x, &out, lanes_between(span.begin - x, span.end - x));
    }
}

// The inlet takes lane 0 and the outlet lane 1.
static void rewrite_ends(tb_flow_row row, int width, float speed)
{
    nodes in;
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        in.f[i] = (lanes){*tb_flow_leaving(row, i, 1), *tb_flow_leaving(row, i, width - 2)};
    }
    nodes out = extrapolate(&in, lanes_between(1, 2), speed);
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        *tb_flow_leaving(row, i, 0) = out.f[i][0];
        *tb_flow_leaving(row, i, width - 1) = out.f[i][1];
    }
}

const tb_flow_kernel KERNEL = {collide, rewrite_side, rewrite_ends};
