"""What a scenario's keys mean: parameters, `let`, `extends` and `--set`."""

import math

import pytest

ROLL = "experiment: marble/roll\n"
SHORT = ROLL + "params: {duration: 10 ms}\n"


def test_the_experiment_is_the_only_required_key(tumble):
    tumble.run(ROLL)
    (row,) = tumble.rows()
    assert (row["run"], row["repeat"], row["status"]) == (0, 0, "ok")


def test_nested_and_dotted_names_are_the_same(tumble):
    tumble.run(ROLL + "params: {motion: {toss: {speed: 1}}, duration: 1}", name="a")
    tumble.run(ROLL + "params: {motion.toss.speed: 100 cm/s, duration: 1000 ms}", name="b")
    tumble.run(ROLL + "params: {motion.toss.speed: 1.01, duration: 1}", name="c")
    a, b, c = (tumble.info(f"results/{name}.h5")["result_hash"] for name in "abc")
    assert a == b != c


@pytest.mark.parametrize(
    "written, name, value",
    [
        ("duration: 9 ms", "duration", 0.009),
        ("duration: 1e-3", "duration", 0.001),
        ("duration: 30ms", "duration", 0.03),
        ("ball.density: 2.6 g/cm^3", "ball.density", 2600),
        ("ball.radius: 500 µm", "ball.radius", 0.0005),
        ("motion.tilt.x: 90°", "motion.tilt.x", math.pi / 2),
        ("motion.tilt: [0, 90 deg]", "motion.tilt.y", math.pi / 2),
        ("start.spin: [0, 4 rev/s, 0]", "start.spin.y", 8 * math.pi),
        ("start.spin: [1, 2, 3], start.spin.y: 7", "start.spin.y", 7),
        ("start.spin.y: 7, start.spin: [1, 2, 3]", "start.spin.y", 7),
        ("start.clearance: 3 * ball.radius, ball.radius: 0.25", "start.clearance", 0.75),
        ("stop_at_rest: yes", "stop_at_rest", 1),
        ("stop_at_rest: no", "stop_at_rest", 0),
    ],
)
def test_values_arrive_in_si(tumble, written, name, value):
    tumble.run(ROLL + f"params: {{{written}}}\nrecord: none")
    assert tumble.column(name) == [value]


def test_a_preset_follows_each_swept_choice_unless_it_is_overridden(tumble):
    sweep = "sweep: {grid: {ball: [steel, pingpong]}}\n"
    tumble.run(SHORT + sweep)
    assert tumble.column("ball.inertia_factor") == [0.4, pytest.approx(2 / 3)]
    tumble.run(SHORT + sweep, "--set", "ball.inertia_factor=0.5")
    assert tumble.column("ball.inertia_factor") == [0.5, 0.5]


def test_let_names_shadow_metrics_and_may_be_vectors_or_text(tumble):
    tumble.run(
        ROLL
        + """
let: {speed: 2 m/s, launch: [speed, 0, 0], stuff: "cork"}
params: {duration: 1 ms, start.velocity: launch, ball: stuff}
sweep: {grid: {speed: [1, 3], stuff: [rubber]}}
"""
    )
    rows = tumble.rows("results/s.h5", "--columns", "speed,metric.speed,start.velocity.x,ball")
    assert [(r["speed"], r["start.velocity.x"], r["ball"]) for r in rows] == [
        (1, 1, "rubber"),
        (3, 3, "rubber"),
    ]
    assert all(0.9 < r["metric.speed"] / r["speed"] < 1 for r in rows)


def test_extends_merges_mappings_and_gates_and_replaces_lists(tumble):
    tumble.write("base/cases.csv", "floor\nwood\nsand\n")
    tumble.write(
        "base/base.yaml",
        ROLL
        + """
params: {duration: 10 ms, motion: {toss: {speed: 1, rise: 2 ms}}, gravity: 3}
sweep:
  cases: cases.csv
  grid: {ball: [steel, cork, rubber], start.clearance: {from: 0, to: 1, step: 1}}
gates:
  - {name: kept, value: time, at_least: 0}
  - {name: changed, value: time, at_most: 1 ms}
""",
    )
    tumble.run(
        """
        extends: base/base.yaml
        params: {motion.toss.speed: 2, gravity: ~}
        sweep: {grid: {ball: [billiard], start.clearance: {count: 3}}}
        gates: [{name: changed, at_most: 1 s}, {name: added, value: time > 0}]
        """
    )
    names = "floor,ball,start.clearance,motion.toss.speed,motion.toss.rise,gravity"
    assert [tuple(row.values()) for row in tumble.rows("results/s.h5", "--columns", names)] == [
        (floor, "billiard", height, 2, 0.002, 9.81)
        for floor in ("wood", "sand")
        for height in (0, 0.5, 1)
    ]
    assert "3 gates passed" in tumble("check", "results/s.h5").stdout


SWEPT = (
    ROLL
    + """
let: {T: 30 ms, unused: 1}
params: {duration: T}
sweep:
  grid: {T: [10 ms, 20 ms], gravity: [1, 2]}
"""
)


@pytest.mark.parametrize(
    "setting, name, values",
    [
        ("T=5 ms", "duration", [0.005] * 2),
        ("T=0.005", "T", [0.005] * 2),
        ("gravity=7", "gravity", [7] * 2),
        ("gravity=[3, 4, 5]", "gravity", [3, 4, 5] * 2),
        ("air.density={from: 0, to: 1, count: 2}", "air.density", [0, 1] * 4),
        ("start.velocity=[1, 2, 3]", "start.velocity.y", [2] * 4),
        ("motion.toss={speed: 2}", "motion.toss.speed", [2] * 4),
        ("seed=12", "seed", [12] * 4),
        ("ball=cork", "ball", ["cork"] * 4),
    ],
)
def test_set_replaces_a_value_or_an_axis(tumble, setting, name, values):
    tumble.run(SWEPT, "--set", setting)
    assert tumble.column(name) == values


def test_set_takes_a_name_out_of_cases_and_zip(tumble):
    tumble.write("c.csv", "gravity,air.density\n1,0\n2,1\n")
    scenario = SHORT + "sweep: {cases: c.csv, zip: {ball: [steel, cork]}}"
    tumble.run(scenario, "--set", "gravity=5", "--set", "ball=rubber")
    assert [(r["gravity"], r["air.density"], r["ball"]) for r in tumble.rows()] == [
        (5, 0, "rubber"),
        (5, 1, "rubber"),
    ]


@pytest.mark.parametrize(
    "setting, message",
    [
        ("gravty=1", "did you mean 'gravity'"),
        ("T=5 mm", "must be in s"),
        ("unused=", "KEY=VALUE"),
        ("gravity", "KEY=VALUE"),
        ("gravity=-1", "must be from"),
    ],
)
def test_a_bad_set_is_refused(tumble, setting, message):
    assert message in tumble.refuse(SWEPT, "--set", setting)


def test_anchors_and_merge_keys(tumble):
    tumble.run(
        ROLL
        + """
x-usual: &usual {gravity: 1, duration: 1 ms}
sweep:
  cases: [*usual, {<<: *usual, gravity: 2}, {gravity: 3, <<: [{duration: 2 ms}, *usual]}]
"""
    )
    assert [(r["gravity"], r["duration"]) for r in tumble.rows()] == [
        (1, 0.001),
        (2, 0.001),
        (3, 0.002),
    ]


def test_the_resolved_scenario_runs_to_the_same_result(tumble):
    tumble("run", tumble.root / "scenarios/marble/toss.yaml", "--set", "T=22 ms", code=1)
    tumble.run(tumble("info", "results/toss.h5", "--scenario").stdout, code=1)
    assert tumble.info()["result_hash"] == tumble.info("results/toss.h5")["result_hash"]
