"""Which runs a sweep makes, in what order, and with which random numbers."""

import itertools
import math
import statistics
from decimal import Decimal

import pytest

SHORT = """
experiment: marble/roll
let: {a: 0, b: 0, c: 0}
params: {duration: 1 ms, start.jitter: 1 m}
record: none
"""


def sweep(tumble, text, *names, extra=""):
    tumble.run(SHORT + extra + f"sweep: {text}", "--overwrite")
    rows = tumble.rows("results/s.h5", "--columns", ",".join(names))
    return [tuple(row.values()) if len(names) > 1 else row[names[0]] for row in rows]


def test_factors_multiply_in_the_order_written_with_repeats_last(tumble):
    text = "{repeats: 2, cases: [{a: 1}, {a: 2}], grid: {b: [3, 4, 5]}, zip: {c: [6, 7]}}"
    expected = itertools.product([1, 2], [3, 4, 5], [6, 7], [0, 1])
    assert sweep(tumble, text, "run", "a", "b", "c", "repeat") == [
        (run, *values) for run, values in enumerate(expected)
    ]


@pytest.mark.parametrize(
    "axis, values",
    [
        ("{from: 0, to: 1, step: 0.1}", [float(Decimal(i) / 10) for i in range(11)]),
        ("{from: 0, to: 1, step: 0.3}", [0, 0.3, 0.6, 0.9]),
        ("{from: 0.3, to: -0.3, step: -0.1}", [0.3, 0.2, 0.1, 0, -0.1, -0.2, -0.3]),
        ("{from: 1 ms, to: 0.01, step: 4 ms}", [0.001, 0.005, 0.009]),
        ("{from: 2.30, to: 2.42, count: 7}", [2.3, 2.32, 2.34, 2.36, 2.38, 2.4, 2.42]),
        ("{from: 0, to: 1, count: 4}", [0, 1 / 3, 2 / 3, 1]),
        ("{from: 0, to: 1, step: 1 / 3}", [0, 1 / 3, 2 / 3, 1]),
        ("{from: 5, to: 5, step: 1}", [5]),
        ("{from: 0.01, to: 100, count: 5, scale: log}", [0.01, 0.1, 1, 10, 100]),
    ],
)
def test_ranges_are_exact_in_decimal(tumble, axis, values):
    assert sweep(tumble, f"{{grid: {{a: {axis}}}}}", "a") == values


def test_a_step_in_degrees_equals_the_literal(tumble):
    stepped = sweep(tumble, "{grid: {a: {from: 0, to: 0.9 deg, step: 0.1 deg}}}", "a")
    listed = ", ".join(f"0.{i} deg" for i in range(10))
    assert stepped == sweep(tumble, f"{{grid: {{a: [{listed}]}}}}", "a")


def test_where_filters_and_renumbers(tumble):
    grid = "grid: {a: {from: 0, to: 70, step: 1}, b: {from: 0, to: 70, step: 1}}, repeats: 2"
    points = list(itertools.product(range(71), range(71), range(2)))
    assert sweep(tumble, f'{{{grid}, where: "fmod(a * b, 7) == 3"}}', "a", "b", "repeat") == [
        p for p in points if p[0] * p[1] % 7 == 3
    ]
    assert sweep(tumble, f"{{{grid}, where: a + repeat > 69}}", "a", "b", "repeat") == [
        p for p in points if p[0] + p[2] > 69
    ]


def test_where_may_drop_values_that_are_out_of_range(tumble):
    assert sweep(tumble, "{grid: {gravity: [-1, 0, 1]}, where: gravity > 0}", "gravity") == [1]


def test_values_may_depend_on_other_axes(tumble):
    assert sweep(tumble, "{grid: {a: [b, 2 * b], b: [1, 5]}}", "a") == [1, 5, 2, 10]


def test_a_case_that_leaves_a_name_out_gets_its_unswept_value(tumble):
    cases = "[{ball: steel, ball.inertia_factor: 0.5, a: 3}, {ball: pingpong}]"
    assert sweep(tumble, f"{{cases: {cases}}}", "ball.inertia_factor", "a") == [
        (0.5, 3),
        (pytest.approx(2 / 3), 0),
    ]


def test_grid_points_share_random_numbers_unless_streams_are_independent(tumble):
    text = "{grid: {a: [1, 2, 2]}, repeats: 2}"
    shared = sweep(tumble, text, "position.x")
    assert shared[:2] * 3 == shared and shared[0] != shared[1]
    assert len(set(sweep(tumble, text, "position.x", extra="streams: independent\n"))) == 6
    seeded = sweep(tumble, "{grid: {seed: [0, 1]}, repeats: 2}", "position.x")
    assert seeded[:2] == shared[:2] and len(set(seeded)) == 4


def sample(tumble, method, count, ranges, *names, extra=""):
    text = f"{{sample: {{method: {method}, count: {count}, ranges: {{{ranges}}}}}}}"
    return sweep(tumble, text, *names, extra=extra)


UNIT = "a: {from: 0, to: 1}, b: {from: 0, to: 1}"


def test_sobol_points_form_a_net(tumble):
    points = sample(tumble, "sobol", 256, UNIT, "a", "b")
    for across in (1, 4, 16, 128, 256):
        assert len({(int(a * across), int(b * 256 / across)) for a, b in points}) == 256


@pytest.mark.parametrize("count", [1, 7, 1000])
def test_a_latin_hypercube_has_one_point_in_each_stratum(tumble, count):
    points = sample(tumble, "latin_hypercube", count, UNIT, "a", "b")
    for values in zip(*points):
        assert sorted(int(value * count) for value in values) == list(range(count))
    assert count < 1000 or abs(statistics.correlation(*zip(*points))) < 4 / math.sqrt(count)


@pytest.mark.parametrize("method", ["sobol", "latin_hypercube", "random"])
def test_distributions(tumble, method):
    ranges = """a: {from: 1, to: 1000, scale: log}, b: {mean: 5, std: 2},
      c: {mean: 0, std: 1, from: 1}, seed: {from: 1, to: 6}"""
    count = 4096
    a, b, c, dice = zip(*sample(tumble, method, count, ranges, "a", "b", "c", "seed"))
    normal = statistics.NormalDist()
    for shares in (
        [math.log(x, 1000) for x in a],
        [normal.cdf((x - 5) / 2) for x in b],
        [(normal.cdf(x) - normal.cdf(1)) / normal.cdf(-1) for x in c],
    ):
        # Kolmogorov's statistic: its 0.1% point for random draws, and one stratum for the others.
        distance = max(abs(share - (i + 0.5) / count) for i, share in enumerate(sorted(shares)))
        assert distance < (1.95 / math.sqrt(count) if method == "random" else 0.501 / count)
    assert set(dice) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("method", ["sobol", "random"])
def test_a_larger_sample_begins_with_the_smaller_and_the_seed_moves_it(tumble, method):
    small = sample(tumble, method, 20, UNIT, "a", "position.x")
    assert sample(tumble, method, 50, UNIT, "a", "position.x")[:20] == small
    assert len({x for _, x in small}) == 20
    assert not set(sample(tumble, method, 20, UNIT, "a", extra="seed: 1\n")) & {a for a, _ in small}


def test_a_dry_run_of_a_hundred_million_runs_writes_nothing(tumble):
    axis = "{from: 1, to: 2, count: 10000}"
    done = tumble.run(SHORT + f"sweep: {{grid: {{a: {axis}, gravity: {axis}}}}}", "--dry-run")
    assert "100000000" in done.stdout and "memory" in done.stdout and " GB" in done.stdout
    assert not (tumble.folder / "results").exists()
    tumble("run", "s.yaml", "--run", "99999999")
    (row,) = tumble.rows("results/s.run-99999999.h5")
    assert (row["a"], row["gravity"]) == (2, 2)


@pytest.mark.parametrize("method", ["sobol", "latin_hypercube", "random"])
def test_a_swept_seed_gives_the_samples_that_setting_it_would(tumble, method):
    design = f"sample: {{method: {method}, count: 5, ranges: {{{UNIT}}}}}"
    swept = sweep(tumble, f"{{{design}, grid: {{seed: [1, 2]}}}}", "a")
    for seed in (1, 2):
        assert swept[seed - 1 :: 2] == sample(tumble, method, 5, UNIT, "a", extra=f"seed: {seed}\n")
