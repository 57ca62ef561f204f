// The fast kernels against the reference, bit for bit, and the reference against the textbook.
#include "comparison.h"
#include "core/random.h"
#include "reference.h"
#include "testing.h"

extern const tb_flow_kernel sixteen_lanes;

static void check_kernel(const tb_flow_kernel *kernel)
{
    tb_hasher hasher = tb_hash_start();
    assert_true(agrees_at_every_width(kernel, &hasher));
    assert_true(agrees_on_threads(kernel, 1, &hasher));
    assert_true(agrees_on_threads(kernel, 2, &hasher));
    assert_true(agrees_on_threads(kernel, 7, &hasher));
}

static void check_if_supported(tb_kernel kernel)
{
    if (!tb_kernel_supported(kernel)) {
        skip();
    }
    check_kernel(tb_flow_kernel_for(kernel));
}

TEST(portable_has_the_references_bits)
{
    check_if_supported(TB_KERNEL_PORTABLE);
}

TEST(neon_has_the_references_bits)
{
    check_if_supported(TB_KERNEL_NEON);
}

TEST(avx2_has_the_references_bits)
{
    check_if_supported(TB_KERNEL_AVX2);
}

TEST(avx512_has_the_references_bits)
{
    check_if_supported(TB_KERNEL_AVX512);
}

TEST(sixteen_lanes_have_the_references_bits)
{
    check_kernel(&sixteen_lanes);
}

enum { RANDOM_NODES = 1000 };
static const double rounding = 2e-7; // a few units in the last place of a population

static tb_flow_node random_node(tb_random *stream)
{
    tb_flow_node node;
    for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
        node.f[i] = (float)(tb_flow_weight[i] * tb_random_between(stream, -0.6, 0.6));
    }
    return node;
}

static double departure(const tb_flow_node *node, int direction)
{
    tb_flow_node equilibrium = tb_flow_equilibrium(tb_flow_node_moments(node));
    return (double)node->f[direction] - (double)equilibrium.f[direction];
}

TEST(the_collision_relaxes_even_and_odd_parts_at_their_own_rates)
{
    tb_random stream = tb_random_stream(1);
    for (int n = 0; n < RANDOM_NODES; n++) {
        double viscosity = tb_random_between(&stream, 0.001, 0.5);
        double even_time = 3 * viscosity + 0.5;
        double odd_time = 0.5 + 3.0 / 16 / (even_time - 0.5);
        tb_flow_node before = random_node(&stream);
        tb_flow_node after = reference_collide(&before, tb_flow_relaxation_for(viscosity));
        for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
            double forth = departure(&before, i);
            double back = departure(&before, tb_flow_opposite[i]);
            double change = -(forth + back) / 2 / even_time - (forth - back) / 2 / odd_time;
            assert_near((double)after.f[i], (double)before.f[i] + change, rounding);
        }
    }
}

static void check_edge(const tb_flow_node *edge, const tb_flow_node *inner, tb_flow_moments wanted)
{
    tb_flow_node equilibrium = tb_flow_equilibrium(wanted);
    for (int i = 0; i < TB_FLOW_DIRECTIONS; i++) {
        assert_near((double)edge->f[i], (double)equilibrium.f[i] + departure(inner, i), rounding);
    }
}

TEST(an_edge_has_its_own_equilibrium_and_its_neighbours_departure)
{
    tb_random stream = tb_random_stream(2);
    for (int n = 0; n < RANDOM_NODES; n++) {
        tb_flow_node inner = random_node(&stream);
        tb_flow_moments flow = tb_flow_node_moments(&inner);
        tb_flow_node inlet = reference_stream_edge(&inner, 0.125F);
        tb_flow_node outlet = reference_outlet_edge(&inner);
        check_edge(&inlet, &inner, (tb_flow_moments){flow.density, {0.125, 0}});
        check_edge(&outlet, &inner, (tb_flow_moments){1, flow.velocity});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portable_has_the_references_bits),
        cmocka_unit_test(neon_has_the_references_bits),
        cmocka_unit_test(avx2_has_the_references_bits),
        cmocka_unit_test(avx512_has_the_references_bits),
        cmocka_unit_test(sixteen_lanes_have_the_references_bits),
        cmocka_unit_test(the_collision_relaxes_even_and_odd_parts_at_their_own_rates),
        cmocka_unit_test(an_edge_has_its_own_equilibrium_and_its_neighbours_departure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
