"""The marble's calibration procedure recovers known values from noisy synthetic measurements."""

import json
import random
import shutil

import pytest

# For each trial: the true values, and the measured column with its metric, unit and noise.
TRIALS = {
    "drops": ({"contact.e_ref": 0.7, "contact.e_exponent": 0.3}, "first_rebound", 1e-3, 0.5),
    "coast-downs": ({"contact.b0": 1.5e-4, "contact.b1": 3e-4}, "distance", 1e-3, 3),
    "oblique-bounces": ({"contact.mu_i": 0.45, "contact.e_t": 0.35}, "velocity.x", 1, 0.01),
    "sand-sinkage": (
        {"sand.sinkage_factor": 0.6, "sand.sinkage_exponent": 0.7},
        "sinkage",
        1e-3,
        0.05,
    ),
    "sand-run-outs": ({"sand.plough_factor": 0.25, "sand.drag_factor": 2.2}, "distance", 1e-3, 0.5),
    "slides": ({"contact.mu_k": 0.42}, "position.x", 1e-3, 0.5),
}


def measure(tumble, trial, chance):
    """Replaces the measurements in a copy of the templates."""
    truth, metric, unit, noise = TRIALS[trial]
    settings = [f"--set={name}={value}" for name, value in truth.items()]
    tumble("run", f"trials/{trial}.yaml", *settings, "-o", "truth.h5", "--overwrite")
    stated = " and ".join(f"{name} = {value}" for name, value in truth.items())
    comment = f"# Synthetic: the model with {stated}, and noise of {noise}. Put in your own.\n"

    def noisy(value):
        return f"{value / unit + chance.gauss(0, noise):.3f}"

    if trial == "slides":
        for run in range(3):
            rows = tumble.rows("truth.h5", "--run", run, command="series")[::4]
            lines = [f"{row['time']:.6f},{noisy(row[metric])}\n" for row in rows]
            tumble.write(
                f"trials/slide-{run + 1}.csv",
                comment + "time (s),position.x (mm)\n" + "".join(lines),
            )
        return
    _, header, *rows = (tumble.folder / f"trials/{trial}.csv").read_text().splitlines()
    values = tumble.column(metric, "truth.h5")
    lines = [f"{row.rpartition(',')[0]},{noisy(value)}\n" for row, value in zip(rows, values)]
    tumble.write(f"trials/{trial}.csv", f"{comment}{header}\n{''.join(lines)}")


def check_fit(tumble, trial):
    truth, _, unit, noise = TRIALS[trial]
    fit = json.loads(tumble("fit", f"trials/{trial}.yaml", "--format", "json").stdout)
    assert fit["warnings"] == []
    for name, value in truth.items():
        estimate = fit["parameters"][name]
        # Five standard errors, since each is itself estimated from a dozen residuals.
        assert abs(estimate["value"] - value) < 5 * estimate["error"] < 0.25 * value, name
    assert fit["held_out"]["rms"] < 3 * noise * unit


@pytest.mark.parametrize("trial", TRIALS)
def test_known_values_are_recovered(tumble, trial):
    shutil.copytree(tumble.root / "scenarios/marble/calibration", tumble.folder / "trials")
    check_fit(tumble, trial)
    measure(tumble, trial, random.Random(trial))
    check_fit(tumble, trial)
