"""Tables, published values and listings, on a ball whose motion has a closed form."""

import json
import re

import pytest

# In a vacuum, from too high to land: it has fallen g t^2 / 2, and its speed is g t.
FALL = """\
experiment: marble/roll
params:
  air: {density: 0}
  start: {clearance: 1 m}
sweep:
  grid:
    ball: [steel, cork]
    duration: [0.1 s, 0.2 s, 0.3 s]
"""

PUBLISHED = (
    FALL
    + """\
tables:
  - name: fall
    columns: {t: duration, fallen (cm): (1 m - clearance) / 1 cm, speed: speed}
    published:
      source: Galileo
      within: {fallen (cm): 0.06, speed: 1 %}
      rows:
        - [0.1, 4.9, 0.98]
        - [200 ms, 19.6, ~]
        - [0.3, 44.1, 2.94]
"""
)

STAGES = (
    FALL
    + """\
tables:
  - name: balls
    by: [ball]
    where: duration > 0.1 s
    columns: {ball: ball, runs: count(run), mean speed: mean(speed), most: max(energy)}
  - name: overall
    from: balls
    columns:
      runs: sum(runs)
      speed: mean(`mean speed`)
      heavier: argmax(ball, most)
"""
)


def test_published_values_stand_beside_the_computed_ones(tumble):
    printed = tumble.run(PUBLISHED).stdout
    assert "Galileo" in printed and "5 gates passed" in printed
    assert re.search(r"t \(s\) +fallen \(cm\) +published +speed \(m/s\) +published\n", printed)
    assert re.search(r"0\.3 +44\.145 +44\.1 +2\.9430 +2\.94\n", printed)

    markdown = tumble("table", "results/s.h5", "fall", "--format", "markdown").stdout
    assert "| 0.1 | 4.905 | 4.9 | 0.9810 | 0.98 |" in markdown
    assert list(tumble.rows("results/s.h5", "fall")[0]) == ["t", "fallen (cm)", "speed"]


@pytest.mark.parametrize("cell", ["4.9", "0.98", "19.6", "44.1", "2.94"])
def test_every_published_cell_is_a_gate(tumble, cell):
    printed = tumble.run(PUBLISHED.replace(f" {cell}", f" 1{cell}"), code=1).stdout
    assert f"(FAIL) 1{cell}" in printed
    assert "4 gates passed, 1 gate failed" in printed


def test_a_published_row_that_was_not_computed_fails(tumble):
    printed = tumble.run(PUBLISHED + "        - [0.4, 78.5, ~]\n", code=1).stdout
    assert "t = 0.4: the table has no such row" in printed


def test_a_known_miss_excuses_only_its_own_column(tumble):
    excused = PUBLISHED + "      known_miss: {speed: a slow clock}\n"
    printed = tumble.run(excused.replace("2.94", "2.5")).stdout
    assert "(miss) 2.5" in printed and "known miss: a slow clock" in printed
    tumble.run(excused.replace("44.1", "40"), code=1)


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("speed: 1 %", "sped: 1 %", "unknown heading 'sped'; did you mean 'speed'?"),
        (", speed: 1 %", "", "the published values of 'speed' need a `within`"),
        ("19.6, ~", "19.6", "this row has 2 cells, but the table has 3 columns"),
        ("0.98", "0.98 m", "a value of 'speed' must be in m/s"),
        ("name: fall", "name: fall\n    by: [duration]", "add it to `by`, or aggregate it"),
        ("name: fall", "name: fall\n    from: fall", "unknown table 'fall'"),
    ],
)
def test_a_table_that_makes_no_sense_is_refused(tumble, old, new, message):
    assert message in tumble.refuse(PUBLISHED.replace(old, new))


def test_a_table_aggregates_runs_or_an_earlier_table(tumble):
    assert re.search(r"ball +runs +mean speed \(m/s\) +most \(J\)\n", tumble.run(STAGES).stdout)
    speed = pytest.approx(9.81 * 0.25)
    balls = tumble.rows("results/s.h5", "balls", "--columns", "ball,runs,mean speed")
    assert balls == [{"ball": b, "runs": 2, "mean speed": speed} for b in ("steel", "cork")]
    assert tumble.rows("results/s.h5", "overall") == [
        {"runs": 4, "speed": speed, "heavier": "steel"}
    ]


def test_a_long_table_is_cut_short_only_in_the_verdict(tumble):
    printed = tumble.run(FALL + "  repeats: 10\ntables: [{name: all, columns: {n: run}}]\n").stdout
    assert "and 20 more rows" in printed
    assert [row["n"] for row in tumble.rows("results/s.h5", "all")] == list(range(60))


def test_csv_and_json_hold_the_bits_of_the_trace(tumble):
    h5py = pytest.importorskip("h5py")
    tumble.run(FALL)
    rows = tumble.rows()
    objects = json.loads(tumble("table", "results/s.h5", "--format", "json").stdout)
    assert list(rows[0])[:5] == ["run", "repeat", "status", "ball", "duration"]
    with h5py.File(tumble.folder / "results/s.h5") as trace:
        assert set(rows[0]) == set(objects[0]) == set(trace["runs"])
        for name in ("duration", "energy", "velocity.z"):
            stored = list(trace["runs"][name][:])
            assert [row[name] for row in rows] == [row[name] for row in objects] == stored
    assert objects[0]["first_rebound"] is None


def test_columns_take_vectors_parameters_and_expressions(tumble):
    tumble.run(FALL)
    columns = "velocity, start.clearance, fmin(speed, 1 m/s), ball == 'cork'"
    assert tumble.rows("results/s.h5", "--columns", columns, "--where", "run == 5") == [
        {
            "velocity.x": 0,
            "velocity.y": 0,
            "velocity.z": pytest.approx(-9.81 * 0.3),
            "start.clearance": 1,
            "fmin(speed, 1 m/s)": 1,
            "ball == 'cork'": 1,
        }
    ]


def test_a_mistake_in_a_flag_prints_no_rows(tumble):
    tumble.run(FALL)
    done = tumble("table", "results/s.h5", "--columns", "run,sped", "--where", "ball > 1", code=2)
    assert done.stdout == ""
    assert "did you mean 'speed'?" in done.stderr and "this is text" in done.stderr


def test_series_and_events_take_the_same_options(tumble):
    tumble.run(FALL, "--set", "duration=0.5 s")
    options = ("--run", 0, "--columns", "time,speed", "--where", "time < 0.4 s")
    samples = tumble.rows("results/s.h5", *options, command="series")
    assert len(samples) > 10
    assert [s["speed"] for s in samples] == pytest.approx([9.81 * s["time"] for s in samples])

    options = ("--run", 0, "--events", "--where", "kind == 'landing'")
    landing = tumble.rows("results/s.h5", *options, command="series")[0]
    assert landing["time"] == pytest.approx((2 / 9.81) ** 0.5)


def test_text_stays_text_in_every_format(tumble):
    tumble.run(FALL + """tables: [{name: t, columns: {"=<b>|\\\\x": "'@SUM(1)'"}}]\n""")
    printed = {
        form: tumble("table", "results/s.h5", "t", "--format", form).stdout
        for form in ("csv", "json", "markdown", "latex")
    }
    assert printed["csv"].splitlines()[:2] == ["'=<b>|\\x", "'@SUM(1)"]
    assert json.loads(printed["json"])[0] == {"=<b>|\\x": "@SUM(1)"}
    assert printed["markdown"].startswith("| =&lt;b&gt;\\|\\\\x |\n")
    assert r"=\textless{}b\textgreater{}\textbar{}\textbackslash{}x \\" in printed["latex"]


def test_columns_keep_their_order_in_a_trace_of_many_chunks(tumble):
    # Each run lands at once, so the events outgrow a chunk too.
    brief = ("--set", "duration=2 ms", "--set", "start.clearance=1 um")
    scenario = FALL + "  repeats: 2100\nrecord: {series: all, where: true}\n"
    tumble.run(scenario, *brief)
    tumble.run(FALL, *brief, name="few")
    assert tumble.column("run") == list(range(4200))
    assert list(tumble.rows()[0]) == list(tumble.rows("results/few.h5")[0])
    events = tumble.rows("results/s.h5", "--run", 4199, "--events", command="series")
    assert list(events[0])[:2] == ["time", "kind"]
