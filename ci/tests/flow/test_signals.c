// The statistics of a force history, on signals whose answers are known.
#include "core/maths.h"
#include "core/random.h"
#include "flow/history.h"
#include "flow/spectrum.h"
#include "testing.h"

TEST(a_history_tells_a_slow_wave_from_an_alternation)
{
    tb_flow_history history = {0};
    for (int n = 0; n < 4000; n++) {
        tb_flow_history_add(&history, 1e6 + 3 * sin(2 * TB_PI * n / 1000) + (n % 2 ? 0.5 : -0.5));
    }
    assert_near(history.mean, 1e6, 1e-7);
    assert_near(tb_flow_history_rms(&history), sqrt(3 * 3 / 2.0 + 0.5 * 0.5), 1e-8);
    assert_near(tb_flow_history_alternation(&history), 0.5, 1e-6);
}

TEST(an_alternation_needs_three_samples)
{
    tb_flow_history history = {0};
    tb_flow_history_add(&history, 1);
    tb_flow_history_add(&history, -1);
    assert_true(isnan(tb_flow_history_alternation(&history)));
    tb_flow_history_add(&history, 1);
    assert_near(tb_flow_history_alternation(&history), 1, 0);
}

TEST(a_line_is_found_beside_a_mean_and_stronger_lines_outside_the_band)
{
    const double lowest = 0.005;
    const double highest = 0.035;
    const double spacing = (highest - lowest) / (TB_FLOW_SPECTRUM_LINES - 1);
    tb_random stream = tb_random_stream(3);
    for (int trial = 0; trial < 10; trial++) {
        double frequency = tb_random_between(&stream, lowest, highest);
        double phase = tb_random_between(&stream, 0, 2 * TB_PI);
        tb_flow_spectrum spectrum;
        tb_flow_spectrum_init(&spectrum, lowest, highest);
        for (int n = 0; n < 1500; n++) {
            double outside = 50 + (n % 2 ? 3 : -3) + sin(2 * TB_PI * 0.3 * n);
            tb_flow_spectrum_add(&spectrum, outside + 0.4 * sin(2 * TB_PI * frequency * n + phase));
        }
        tb_flow_line line = tb_flow_spectrum_strongest(&spectrum);
        assert_near(line.frequency, frequency, spacing);
        assert_near(line.rms, 0.4 / sqrt(2), 0.01);
    }
}

TEST(silence_has_no_frequency)
{
    tb_flow_spectrum spectrum;
    tb_flow_spectrum_init(&spectrum, 0.01, 0.1);
    tb_flow_spectrum_add(&spectrum, 0);
    tb_flow_line line = tb_flow_spectrum_strongest(&spectrum);
    assert_true(isnan(line.frequency));
    assert_near(line.rms, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_history_tells_a_slow_wave_from_an_alternation),
        cmocka_unit_test(an_alternation_needs_three_samples),
        cmocka_unit_test(a_line_is_found_beside_a_mean_and_stronger_lines_outside_the_band),
        cmocka_unit_test(silence_has_no_frequency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
