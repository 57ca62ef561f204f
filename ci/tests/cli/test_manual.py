"""The manual runs as it is printed."""

import re
import shlex
import subprocess
import sys


def blocks(tumble, page, language):
    text = (tumble.root / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def test_the_first_scenario_and_the_h5py_example(tumble):
    (scenario,) = blocks(tumble, "first-scenario.md", "yaml")
    tumble.write("bounce.yaml", scenario)
    commands = "".join(blocks(tumble, "first-scenario.md", "sh")).splitlines()
    assert len(commands) > 5
    for command in commands:
        assert tumble(*shlex.split(command)[1:]).stdout
    (script,) = blocks(tumble, "traces.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tumble.folder, text=True)
    assert printed.startswith("wood ")
    (message,) = blocks(tumble, "first-scenario.md", "text")
    assert (
        tumble.run(scenario.replace(": rubber", ": ruber"), name="bounce", code=2).stderr == message
    )


def test_the_sweep_in_the_reference(tumble):
    (scenario,) = blocks(tumble, "scenarios.md", "yaml")
    tumble.run(scenario)
    assert 2 * 2 * 2 * 16 * 2 < tumble.info()["runs"] < 2 * 3 * 2 * 16 * 2


def test_every_link_leads_somewhere(tumble):
    for page in [tumble.root / "README.md", *(tumble.root / "docs").glob("**/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_shards_and_the_profile(tumble):
    tumble.write("bounce.yaml", blocks(tumble, "first-scenario.md", "yaml")[0])
    for command in "".join(blocks(tumble, "sweeps.md", "sh")).splitlines():
        done = tumble(*shlex.split(command)[1:])
    assert "PASSED" in done.stdout
    tumble.write("site.yaml", blocks(tumble, "sweeps.md", "yaml")[0])
    profile = {"TUMBLE_PROFILE": "site.yaml"}
    shown = tumble("submit", "bounce.yaml", "--shards", 3, "--dry-run", env=profile).stdout
    assert "module load gcc hdf5" in shown and "--mem=8G --qos=high" in shown


def test_the_search_and_the_fits(tumble):
    tumble.run(blocks(tumble, "fitting.md", "yaml")[0])
    assert all(0.1 < tilt < 0.2 for tilt in tumble.column("motion.tilt.x"))
    (tumble.folder / "scenarios").symlink_to(tumble.root / "scenarios")
    for command in blocks(tumble, "fitting.md", "sh")[0].splitlines():
        assert "contact." in tumble(*shlex.split(command)[1:]).stdout
