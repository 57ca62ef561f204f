#include <stdlib.h>

#include "core/random.h"
#include "runners/plan/progression.h"
#include "testing.h"

static double decimal(long long digits, int exponent)
{
    char text[64];
    snprintf(text, sizeof text, "%llde%d", digits, exponent);
    return strtod(text, NULL);
}

static tb_literal literal(long long digits, int exponent)
{
    return (tb_literal){decimal(digits, exponent), 1, 1};
}

static long long whole_between(tb_random *random, double low, double high)
{
    return (long long)floor(tb_random_between(random, low, high + 1));
}

TEST(every_value_is_the_literal_that_a_user_would_type)
{
    tb_random random = tb_random_stream(1);
    for (int trial = 0; trial < 2000; trial++) {
        int exponent = (int)whole_between(&random, -30, 25);
        long long from = whole_between(&random, -1e6, 1e6);
        long long step = whole_between(&random, 1, 999) * (trial % 2 ? 1 : -1);
        long long steps = whole_between(&random, 1, 50);
        tb_literal first = literal(from, exponent);
        tb_literal last = literal(from + steps * step, exponent);
        tb_progression by_step = tb_progression_by_step(first, last, literal(step, exponent));
        tb_progression by_count = tb_progression_by_count(first, last, steps + 1);
        assert_int_equal(by_step.count, steps + 1);
        for (long long i = 0; i <= steps; i++) {
            assert_near(tb_progression_at(&by_step, i), decimal(from + i * step, exponent), 0);
            assert_near(tb_progression_at(&by_count, i), decimal(from + i * step, exponent), 0);
        }
    }
}

TEST(an_end_that_no_step_reaches_is_left_out)
{
    tb_progression p = tb_progression_by_step(literal(0, 0), literal(999999, -6), literal(1, -1));
    assert_int_equal(p.count, 10);
    assert_near(tb_progression_at(&p, 9), 0.9, 0);
}

TEST(ends_too_unlike_for_decimal_still_give_even_steps)
{
    tb_progression p = tb_progression_by_count(literal(1, -300), literal(4, 300), 5);
    assert_near(tb_progression_at(&p, 0), 1e-300, 0);
    assert_near(tb_progression_at(&p, 1), 1e300, 1e285);
    assert_near(tb_progression_at(&p, 4), 4e300, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_is_the_literal_that_a_user_would_type),
        cmocka_unit_test(an_end_that_no_step_reaches_is_left_out),
        cmocka_unit_test(ends_too_unlike_for_decimal_still_give_even_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
