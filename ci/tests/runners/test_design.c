#include <gsl/gsl_cdf.h>
#include <gsl/gsl_qrng.h>

#include "runners/plan/design.h"
#include "testing.h"

static uint32_t digits_of(double coordinate)
{
    return (uint32_t)ldexp(coordinate, TB_SOBOL_BITS);
}

TEST(sobol_points_are_gsls_but_for_the_seeds_shift)
{
    enum { COUNT = 3000, WIDTH = TB_MOST_SOBOL_COORDINATES };
    tb_arena arena = {0};
    tb_design design = tb_design_make(&arena, TB_SOBOL, COUNT, WIDTH, 5);
    gsl_qrng *sequence = gsl_qrng_alloc(gsl_qrng_sobol, WIDTH);
    for (int point = 1; point < COUNT; point++) {
        double theirs[WIDTH];
        gsl_qrng_get(sequence, theirs);
        for (int i = 0; i < WIDTH; i++) {
            uint32_t shift = digits_of(tb_design_at(&design, 0, i));
            assert_int_equal(digits_of(tb_design_at(&design, point, i)) ^ shift,
                             digits_of(theirs[i]));
        }
    }
    gsl_qrng_free(sequence);
    tb_arena_clear(&arena);
}

TEST(normal_quantiles_agree_with_gsl_far_into_the_tails)
{
    tb_distribution normal = {TB_NORMAL, -HUGE_VAL, HUGE_VAL, 0, 1};
    for (int i = 0; i <= 160; i++) {
        double tail = 0.5 * pow(0.8, i);
        assert_near(tb_quantile(&normal, tail), gsl_cdf_ugaussian_Pinv(tail), 1e-14);
        assert_near(tb_quantile(&normal, 1 - tail), gsl_cdf_ugaussian_Pinv(1 - tail), 1e-14);
    }
}

TEST(a_normal_range_cut_off_far_out_keeps_its_shape)
{
    tb_distribution beyond = {TB_NORMAL, 10, HUGE_VAL, 0, 1};
    double median = tb_quantile(&beyond, 0.5);
    assert_near(gsl_cdf_ugaussian_Q(median) / gsl_cdf_ugaussian_Q(10), 0.5, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sobol_points_are_gsls_but_for_the_seeds_shift),
        cmocka_unit_test(normal_quantiles_agree_with_gsl_far_into_the_tails),
        cmocka_unit_test(a_normal_range_cut_off_far_out_keeps_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
