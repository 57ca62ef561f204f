// The one source of every kernel. Define LANES and KERNEL, the name to give it, before including.
//
// There is no fused multiply-add: WebAssembly and older x86 processors lack it, and would be many
// times slower at giving the same bits.
#include "flow/kernel.h"
#include "flow/lanes.h"

_Static_assert(TB_FLOW_BLOCK % LANES == 0, "a vector must not straddle two blocks");

// LANES neighbouring nodes.
typedef struct {
    lanes f[TB_FLOW_DIRECTIONS];
} nodes;

typedef struct {
    lanes sum[TB_FLOW_PAIRS], difference[TB_FLOW_PAIRS]; // of opposite populations
    lanes excess;                                        // ρ − 1
    lanes jx, jy;                                        // ρu
} moments;

// The weight of each pair, relative to one along an axis.
static const float share[TB_FLOW_PAIRS] = {1, 1, 0.25F, 0.25F};

INLINE moments moments_of(const nodes *in)
{
    moments m;
    UNROLLED for (int p = 0; p < TB_FLOW_PAIRS; p++)
    {
        m.sum[p] = in->f[1 + p] + in->f[5 + p];
        m.difference[p] = in->f[1 + p] - in->f[5 + p];
    }
    m.excess = (in->f[0] + (m.sum[0] + m.sum[1])) + (m.sum[2] + m.sum[3]);
    m.jx = m.difference[0] + (m.difference[2] - m.difference[3]);
    m.jy = m.difference[1] + (m.difference[2] + m.difference[3]);
    return m;
}

// Populations by their parts: pair p is even[p] ± odd[p].
typedef struct {
    lanes rest, even[TB_FLOW_PAIRS], odd[TB_FLOW_PAIRS];
} parts;

// The equilibrium, with its even part scaled by 9 × even_gain and its odd part by 3 × odd_gain:
//   even = w (ρ − 1 − 3/2 j²/ρ + 9/2 (c·j)²/ρ)        odd = 3 w c·j
INLINE parts equilibrium(lanes excess, lanes jx, lanes jy, float even_gain, float odd_gain)
{
    const lanes along[TB_FLOW_PAIRS] = {jx, jy, jx + jy, jy - jx};
    lanes flux_gain = (4.5F * even_gain) / (1 + excess);
    lanes flux[TB_FLOW_PAIRS];
    UNROLLED for (int p = 0; p < TB_FLOW_PAIRS; p++)
    {
        flux[p] = (along[p] * along[p]) * (share[p] * flux_gain);
    }
    lanes isotropic = even_gain * excess - (1.0F / 3) * (flux[0] + flux[1]);

    parts out = {.rest = 4 * isotropic};
    UNROLLED for (int p = 0; p < TB_FLOW_PAIRS; p++)
    {
        out.even[p] = share[p] * isotropic + flux[p];
        out.odd[p] = (share[p] * odd_gain) * along[p];
    }
    return out;
}

// Each part of the populations becomes (1 − ω) of itself and ω of its equilibrium.
INLINE nodes relax(const nodes *in, const moments *m, tb_flow_relaxation rates)
{
    parts gain = equilibrium(m->excess, m->jx, m->jy, rates.even_gain, rates.odd_gain);
    nodes out;
    out.f[0] = (2 * rates.even_keep) * in->f[0] + gain.rest;
    UNROLLED for (int p = 0; p < TB_FLOW_PAIRS; p++)
    {
        lanes even = rates.even_keep * m->sum[p] + gain.even[p];
        lanes odd = rates.odd_keep * m->difference[p] + gain.odd[p];
        out.f[1 + p] = even + odd;
        out.f[5 + p] = even - odd;
    }
    return out;
}

// Non-equilibrium extrapolation (Guo, Zheng and Shi, 2002): an edge node is its inner neighbour
// with one equilibrium exchanged for another. At an outlet that has density 1 and the neighbour's
// velocity; elsewhere it has the neighbour's density and the velocity (speed, 0).
INLINE nodes extrapolate(const nodes *inner, lane_mask outlet, float speed)
{
    const lanes zero = {0};
    moments m = moments_of(inner);
    lanes density = 1 + m.excess;
    parts own = equilibrium(m.excess, m.jx, m.jy, 1.0F / 9, 1.0F / 3);
    parts wanted = equilibrium(lanes_choose(outlet, zero, m.excess),
                               lanes_choose(outlet, m.jx / density, speed * density),
                               lanes_choose(outlet, m.jy / density, zero), 1.0F / 9, 1.0F / 3);
    nodes out;
    out.f[0] = inner->f[0] + (wanted.rest - own.rest);
    UNROLLED for (int p = 0; p < TB_FLOW_PAIRS; p++)
    {
        lanes even = wanted.even[p] - own.even[p];
        lanes odd = wanted.odd[p] - own.odd[p];
        out.f[1 + p] = inner->f[1 + p] + (even + odd);
        out.f[5 + p] = inner->f[5 + p] + (even - odd);
    }
    return out;
}

INLINE nodes load_arriving(tb_flow_row row, int x)
{
    nodes in;
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        in.f[i] = lanes_load(tb_flow_arriving(row, i, x));
    }
    return in;
}

INLINE void store_leaving(tb_flow_row row, int x, const nodes *out)
{
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        lanes_store(tb_flow_leaving(row, i, x), out->f[i]);
    }
}

// The slots of the other lanes are written back as they were.
INLINE void store_some_leaving(tb_flow_row row, int x, const nodes *out, lane_mask some)
{
    UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
    {
        float *slots = tb_flow_leaving(row, i, x);
        lanes_store(slots, lanes_choose(some, out->f[i], lanes_load(slots)));
    }
}

// The first node of the aligned vector that holds node x.
INLINE int vector_start(int x)
{
    return x - (x - 1) % LANES;
}

static bool collide(tb_flow_row shared, tb_flow_span span, const tb_flow_relaxation *relaxation)
{
    // Copies, since the compiler must assume that storing a vector may change the originals.
    const tb_flow_relaxation rates = *relaxation;
    ptrdiff_t arrivals[TB_FLOW_DIRECTIONS];
    memcpy(arrivals, shared.arrivals, sizeof arrivals);
    const tb_flow_row row = {shared.origin, arrivals};

    lane_mask healthy = ~(lane_mask){0};
    for (int x = vector_start(span.begin); x < span.end; x += LANES) {
        nodes in = load_arriving(row, x);
        moments m = moments_of(&in);
        nodes out = relax(&in, &m, rates);
        lane_mask positive = m.excess > -1;
        if (__builtin_expect(x >= span.begin && x + LANES <= span.end, true)) {
            store_leaving(row, x, &out);
            healthy &= positive;
        } else {
            lane_mask inside = lanes_between(span.begin - x, span.end - x);
            store_some_leaving(row, x, &out, inside);
            healthy &= positive | ~inside;
        }
    }
    return lanes_all(healthy);
}

static void rewrite_side(tb_flow_row edge, tb_flow_row inner, tb_flow_span span, float speed)
{
    for (int x = vector_start(span.begin); x < span.end; x += LANES) {
        nodes in;
        UNROLLED for (int i = 0; i < TB_FLOW_DIRECTIONS; i++)
        {
            in.f[i] = lanes_load(tb_flow_leaving(inner, i, x));
        }
        nodes out = extrapolate(&in, (lane_mask){0}, speed);
        store_some_leaving(edge, x, &out, lanes_between(span.begin - x, span.end - x));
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
