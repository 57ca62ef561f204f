#include "core/hash.h"
#include "testing.h"

static tb_digest of_number(double number)
{
    tb_hasher hasher = tb_hash_start();
    tb_hash_numbers(&hasher, &number, 1);
    return tb_hash_finish(hasher);
}

static tb_digest of_texts(const char *first, const char *second)
{
    tb_hasher hasher = tb_hash_start();
    tb_hash_text(&hasher, first);
    tb_hash_text(&hasher, second);
    return tb_hash_finish(hasher);
}

TEST(nan_and_zero_have_one_spelling_and_neighbours_differ)
{
    assert_true(tb_digest_equal(of_number(nan("1")), of_number(-nan("2"))));
    assert_true(tb_digest_equal(of_number(0.0), of_number(-0.0)));
    assert_false(tb_digest_equal(of_number(1), of_number(nextafter(1, 2))));
    assert_false(tb_digest_equal(of_texts("ab", "c"), of_texts("a", "bc")));
}

TEST(each_bit_of_a_word_flips_about_half_of_the_digest)
{
    tb_hasher plain = tb_hash_start();
    tb_hash_word(&plain, 0);
    tb_digest before = tb_hash_finish(plain);
    for (int bit = 0; bit < 64; bit++) {
        tb_hasher changed = tb_hash_start();
        tb_hash_word(&changed, (uint64_t)1 << bit);
        tb_digest after = tb_hash_finish(changed);
        int flipped = __builtin_popcountll(before.low ^ after.low) +
                      __builtin_popcountll(before.high ^ after.high);
        assert_near(flipped, 64, 4.5 * sqrt(32)); // standard deviations of 128 fair coins
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nan_and_zero_have_one_spelling_and_neighbours_differ),
        cmocka_unit_test(each_bit_of_a_word_flips_about_half_of_the_digest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
