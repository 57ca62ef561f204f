#include "core/field.h"
#include "core/random.h"
#include "testing.h"

// The known answers that Philox's authors publish with Random123.
TEST(philox_gives_its_known_answers)
{
    struct {
        uint64_t key;
        uint32_t words[4], answer[4];
    } cases[] = {
        {0, {0, 0, 0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {UINT64_MAX,
         {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX},
         {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {0x299f31d0a4093822,
         {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
    };
    for (size_t i = 0; i < TB_COUNT(cases); i++) {
        tb_philox(cases[i].key, cases[i].words);
        assert_memory_equal(cases[i].words, cases[i].answer, sizeof cases[i].answer);
    }
    tb_random stream = tb_random_stream(0);
    assert_int_equal(tb_random_bits(&stream), 0xe169c58d6627e8d5);
}

TEST(neighbouring_streams_are_uniform_and_unrelated)
{
    enum { DRAWS = 100000 };
    tb_random first = tb_random_stream(7), second = tb_random_stream(8);
    double sum = 0, squares = 0, products = 0;
    for (int i = 0; i < DRAWS; i++) {
        double a = tb_random_between(&first, -1, 1);
        assert_between(a, -1, 1);
        sum += a;
        squares += a * a;
        products += a * tb_random_between(&second, -1, 1);
    }
    // Each within four standard errors.
    assert_near(sum / DRAWS, 0, 4 * sqrt(1.0 / 3 / DRAWS));
    assert_near(squares / DRAWS, 1.0 / 3, 4 * sqrt(4.0 / 45 / DRAWS));
    assert_near(products / DRAWS, 0, 4 * sqrt(1.0 / 9 / DRAWS));
}

TEST(normal_numbers_have_the_normal_moments)
{
    enum { COUNT = 100000 };
    tb_random stream = tb_random_stream(5);
    double moments[5] = {0};
    for (int i = 0; i < COUNT; i++) {
        double x = tb_random_normal(&stream);
        for (int power = 1; power <= 4; power++) {
            moments[power] += pow(x, power) / COUNT;
        }
    }
    // Four standard errors.
    assert_near(moments[1], 0, 4 * sqrt(1.0 / COUNT));
    assert_near(moments[2], 1, 4 * sqrt(2.0 / COUNT));
    assert_near(moments[3], 0, 4 * sqrt(15.0 / COUNT));
    assert_near(moments[4], 3, 4 * sqrt(96.0 / COUNT));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(philox_gives_its_known_answers),
        cmocka_unit_test(neighbouring_streams_are_uniform_and_unrelated),
        cmocka_unit_test(normal_numbers_have_the_normal_moments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
