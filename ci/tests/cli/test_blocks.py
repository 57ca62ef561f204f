"""Runs are judged a block at a time where they can be. That must never change an answer."""

import math

import numpy
import pytest

# `gap` is NaN in one run, whose block must then go row by row.
SCENARIO = """
experiment: marble/roll
params: {duration: 1 ms}
record: none
let: {x: 0, k: 0, gap: "if(run == 700, 0 / 0, x)", cell: floor(x * 7)}
sweep:
  sample: {method: random, count: 500, ranges: {x: {from: 0, to: 1}}}
  grid: {k: [1, 2, 3]}
gates:
  - {name: near, where: k > 1, value: x * k, expect: 1, within: 200 %}
  - {name: above its group, by: [cell], value: x - min(x), at_least: 0, at_most: 1 / 7}
  - {name: rare, value: x < 0.99}
  - {name: undecided, where: gap < 0.5, value: x < 0.5}
  - {name: nothing, where: x > 2, value: x > 0}
tables:
  - name: groups
    where: k != 2
    by: [k, cell]
    columns:
      k: k
      cell: cell
      n: count(run)
      mean: mean(x, x > 0.1)
      std: std(x * k)
      top: argmax(run, x)
      tail: quantile(abs(x - median(x)), 0.9)
      lost: sum(x, gap > 0)
"""


def test_blocks_give_what_numpy_does(tumble):
    shown = tumble.run(SCENARIO, "--threads=1", code=1).stdout
    run, x, k = (numpy.array(tumble.column(name)) for name in ("run", "x", "k"))
    cell = numpy.floor(x * 7)
    rows = tumble.rows("results/s.h5", "groups")
    assert len(rows) == 14
    for row in rows:
        members = (k == row["k"]) & (cell == row["cell"])
        own = x[members]
        assert list(row.values())[2:] == pytest.approx(
            [
                len(own),
                own[own > 0.1].mean(),
                (own * row["k"]).std(ddof=1),
                run[members][own.argmax()],
                numpy.quantile(abs(own - numpy.median(own)), 0.9),
                math.nan if members[700] else own.sum(),
            ],
            rel=1e-12,
            nan_ok=True,
        )
    assert f"1000 runs; at worst {3 * x.max():.6g}, expected 1 within" in shown
    assert "pass  above its group" in shown and "no run is selected" in shown
    assert f"not met by {(x >= 0.99).sum()} of 1500 runs" in shown
    assert f"--run {run[x >= 0.99][0]:.0f}\n" in shown
    assert f"not met by 1 of {((x < 0.5) | (run == 700)).sum()} runs" in shown
    assert "--run 700\n" in shown
    assert math.isnan(*tumble.column("sum(x, gap > 0)"))
