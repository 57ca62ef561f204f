// Parameters that are lists of records.
#include <string.h>

#include "planning.h"
#include "runners/plan/point.h"
#include "testing.h"

typedef struct {
    double time, at[2];
} key;

typedef struct {
    int kind;
    double wait, length;
    tb_records path;
} action;

typedef struct {
    tb_records actions, keys;
} params;

static bool check_key(const void *record, const void *previous, tb_error *error)
{
    return !previous || ((const key *)record)->time > ((const key *)previous)->time ||
           tb_fail(error, TB_BAD_INPUT, "time runs backward");
}

static const char *const kinds[] = {"place", "wait", "reset", NULL};
static const char *const stock[] = {"none", "circle", NULL};
static const tb_field key_rows[] = {
    {"time", offsetof(key, time), "s", .required = true, .range = TB_AT_LEAST(0)},
    {"at", offsetof(key, at), "m", .components = 2},
};
static const tb_fields key_fields = TB_FIELDS(key_rows, key);
#define KEYS .type = TB_RECORDS, .choices = stock, .record = &key_fields, .check_record = check_key
static const tb_field action_rows[] = {
    {"kind", offsetof(action, kind), .type = TB_CHOICE, .choices = kinds},
    {"wait", offsetof(action, wait), "s", .only = "wait"},
    {"length", offsetof(action, length), "m", .only = "place", .fallback = {7}},
    {"path", offsetof(action, path), .only = "place", KEYS},
};
static const tb_fields action_fields = TB_FIELDS(action_rows, action);
static const tb_field param_rows[] = {
    {"actions", offsetof(params, actions), .type = TB_RECORDS, .choices = stock,
     .record = &action_fields, .tagged = true},
    {"keys", offsetof(params, keys), KEYS},
};
static const tb_experiment lists = {
    .name = "test/lists", .params = TB_FIELDS(param_rows, params), .series = {key_rows, 1, 0}};

static tb_point point_of(tb_arena *arena, const char *text, int64_t run)
{
    tb_mistakes mistakes = {0};
    const tb_plan *plan = plan_for(arena, &lists, "lists.yaml", text, &mistakes);
    assert_false(tb_mistakes_report(&mistakes, stderr));
    tb_point point = tb_point_make(arena, plan);
    tb_point_move(&point, run);
    return point;
}

TEST(tagged_and_nested_records_take_each_runs_values)
{
    tb_arena arena = {0};
    const char *text = "let: {x: 0 m}\nsweep: {grid: {x: [1, 2]}}\n"
                       "params: {actions: [reset, {wait: 2 ms}, {place: {path: [[0, x, 5]]}}]}";
    tb_point first = point_of(&arena, text, 0);
    tb_point second = tb_point_make(&arena, first.plan);
    tb_point_move(&second, 1);
    for (int run = 0; run < 2; run++) {
        const params *p = (run ? second : first).params;
        const action *actions = p->actions.items;
        assert_int_equal(p->actions.count, 3);
        assert_int_equal(actions[0].kind, 2);
        assert_near(actions[1].wait, 0.002, 0);
        assert_near(actions[2].length, 7, 0);
        assert_near(((const key *)actions[2].path.items)->at[0], run + 1, 0);
    }
    tb_arena_clear(&arena);
}

TEST(a_list_counts_by_its_values_however_they_are_given)
{
    static const char *const alike[] = {
        "params: {keys: [{time: 0}, {time: 1, at: [0.5, 0]}]}",
        "params: {keys: [0, [1 s, 50 cm]]}",
        "params: {keys: keys.csv}",
        "sweep: {grid: {keys: [keys.csv, circle]}}",
        "let: {t: 0}\nsweep: {grid: {t: [1]}}\nparams: {keys: [0, {time: t, at.x: 0.5}]}",
    };
    tb_arena arena = {0};
    write_text("keys.csv", "Time (ms);at.x\n0;0\n1000;0,5\n");
    tb_point usual = point_of(&arena, alike[0], 0);
    for (size_t i = 1; i < TB_COUNT(alike); i++) {
        tb_point point = point_of(&arena, alike[i], 0);
        assert_true(tb_digest_equal(tb_point_identity(&point), tb_point_identity(&usual)));
    }
    tb_point before = point_of(&arena, alike[2], 0);
    write_text("keys.csv", "time,at.x\n0,0\n1,0.51\n");
    tb_point after = point_of(&arena, alike[2], 0);
    assert_false(tb_digest_equal(tb_point_identity(&before), tb_point_identity(&after)));
    assert_string_not_equal(before.plan->header.plan, after.plan->header.plan);
    tb_point circle = point_of(&arena, alike[3], 1);
    assert_int_equal(((const params *)circle.params)->keys.stock, 1);
    remove("keys.csv");
    tb_arena_clear(&arena);
}

TEST(plans_differ_by_which_record_is_swept)
{
    tb_arena arena = {0};
    tb_point a = point_of(&arena, "params: {actions: [{wait: repeat * 1 s}, wait]}", 0);
    tb_point b = point_of(&arena, "params: {actions: [wait, {wait: repeat * 1 s}]}", 0);
    assert_string_not_equal(a.plan->header.plan, b.plan->header.plan);
    tb_arena_clear(&arena);
}

TEST(mistakes_are_placed)
{
    static const char *const cases[][2] = {
        {"params: {keys: cirle}", "16: unknown choice 'cirle'; did you mean 'circle'?"},
        {"params: {keys: [2, 1]}", "20: time runs backward"},
        {"params: {keys: [{at.x: 1}]}", "17: this needs 'time'"},
        {"params: {keys: [[-1]]}", "18: 'time' must be at least 0 s"},
        {"params: {keys: [[1, 2, 3, 4]]}", "17: a row of 'keys' has at most"},
        {"params: {actions: [{wait: {length: 1}}]}", "28: unknown key 'length' in 'wait'"},
        {"params: {actions: [{plaec: {}}]}", "20: this is not one of"},
    };
    for (size_t i = 0; i < TB_COUNT(cases); i++) {
        tb_arena arena = {0};
        tb_mistakes mistakes = {0};
        assert_null(plan_for(&arena, &lists, "lists.yaml", cases[i][0], &mistakes));
        const tb_mistake *first = mistakes.list.items;
        assert_string_equal(tb_arena_format(&arena, "%d: %.*s", first->place.column,
                                            (int)strlen(cases[i][1]) - 4, first->message),
                            cases[i][1]);
        tb_arena_clear(&mistakes.arena);
        tb_arena_clear(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tagged_and_nested_records_take_each_runs_values),
        cmocka_unit_test(a_list_counts_by_its_values_however_they_are_given),
        cmocka_unit_test(plans_differ_by_which_record_is_swept),
        cmocka_unit_test(mistakes_are_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
