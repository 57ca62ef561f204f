#include "runners/store/identities.h"
#include "testing.h"
#include "trace/disk.h"

// All fall in the same few slots, and only the high half tells them apart.
static tb_digest colliding(int64_t kind)
{
    return (tb_digest){.low = (uint64_t)kind % 3, .high = (uint64_t)kind};
}

TEST(every_index_of_an_identity_is_found_once)
{
    enum { COUNT = 500, KINDS = 37 };
    tb_identities table;
    tb_error error;
    assert_true(tb_identities_create(&table, "identities.tmp", COUNT, &error));
    assert_false(tb_path_exists("identities.tmp"));
    for (int64_t i = 0; i < COUNT; i++) {
        tb_identities_add(&table, i, colliding(i % KINDS));
    }
    int found = 0;
    for (int64_t kind = 0; kind < KINDS; kind++) {
        for (int64_t i = tb_identities_find(&table, colliding(kind)); i >= 0;
             i = tb_identities_next(&table, i)) {
            assert_int_equal(i % KINDS, kind);
            found++;
        }
    }
    assert_int_equal(found, COUNT);
    assert_int_equal(tb_identities_find(&table, colliding(KINDS)), -1);
    tb_identities_destroy(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_index_of_an_identity_is_found_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
