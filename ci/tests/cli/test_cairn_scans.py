"""Stones from OBJ and STL files."""

import itertools
import struct

import numpy as np
import pytest

# A brick far from its origin, in millimetres, with a dent that its hull ignores.
CORNERS = [(1000 + x, y, z) for x, y, z in itertools.product((0, 120), (0, 80), (0, 30))]
VERTICES = [*CORNERS, (1060, 40, 20)]
FACES = [(0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1), (2, 3, 7), (2, 7, 6)]
FACES += [(0, 2, 6), (0, 6, 4), (1, 5, 8), (5, 7, 8), (7, 3, 8), (3, 1, 8)]


def obj(vertices=VERTICES, faces=FACES):
    lines = ["v {} {} {}".format(*vertex) for vertex in vertices]
    return (
        "\n".join(lines + ["f " + " ".join(f"{i + 1}//1" for i in face) for face in faces]) + "\n"
    )


def text_stl():
    loops = (
        "".join("vertex {:e} {:e} {:e}\n".format(*VERTICES[i]) for i in face) for face in FACES
    )
    facets = "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    return f"solid brick\n{facets}endsolid brick\n"


def binary_stl():
    facets = (struct.pack("<12fH", 0, 0, 0, *sum((VERTICES[i] for i in f), ()), 0) for f in FACES)
    return b"solid, though binary".ljust(80) + struct.pack("<I", len(FACES)) + b"".join(facets)


def scenario(name, units=", units: mm"):
    stone = f"{{mesh: {name}{units}}}"
    params = f"shore_stones: 0, linger: 0, stones: [{stone}], actions: [{{place: {stone}}}]"
    return f"experiment: cairn/stack\nparams: {{{params}}}"


@pytest.mark.parametrize(
    "name, content",
    [
        ("brick.obj", obj()),
        ("brick.obj", ("# µ\n" + obj()).replace("\n", "\r\n").encode("utf-16")),
        ("brick.stl", text_stl()),
        ("BRICK.STL", binary_stl()),
    ],
    ids=["obj", "windows", "text", "binary"],
)
def test_every_format_gives_the_same_brick_and_the_trace_keeps_it(tumble, name, content):
    path = tumble.write(name, content)
    tumble.run(scenario(name))
    (end,) = tumble.rows()
    assert end["stone.mass"] == pytest.approx(2600 * 0.12 * 0.08 * 0.03, rel=1e-9)
    assert (end["stacked"], end["height"]) == (2, pytest.approx(0.06, abs=1e-6))
    path.unlink()
    tumble("run", "results/s.h5", "-o", "again.h5")
    assert tumble.info("again.h5")["result_hash"] == tumble.info()["result_hash"]


def test_a_fine_rough_scan_comes_to_rest(tumble):
    directions = np.random.default_rng(1).normal(size=(3000, 3))
    points = directions / np.linalg.norm(directions, axis=1, keepdims=True) * [70, 50, 20]
    tumble.write("pebble.obj", obj(points, []))
    tumble.run(
        scenario("pebble.obj"), "--set", "actions=[]", "--set", "linger=2", "--set", "sleep=no"
    )
    (end,) = tumble.rows()
    assert end["stone.mass"] == pytest.approx(2600 * 4 / 3 * np.pi * 0.07 * 0.05 * 0.02, rel=0.01)
    assert end["stacked"] == 1 and end["creep"] < 1e-5 and end["max_overlap"] < 1e-5


@pytest.mark.parametrize(
    "content, message",
    [
        (obj([(x, y, x + y) for x, y, _ in VERTICES]), "it is flat"),
        (obj([(x, y, z * 1e-6) for x, y, z in VERTICES]), "it is flat"),
        (obj([(1, 1, 1)] * 9), "it is flat"),
        (obj(VERTICES[:3], []), "a solid needs four"),
        (obj(CORNERS), "stone.obj:19:13: error: there is no vertex 9"),
        (obj().replace("v 1000 0 30", "v 1000 0,5 30"), "stone.obj:2:8: error: '0,5' is not"),
        (obj().replace("v 1000 0 30", "v 1000 nan 30"), "'nan' is not a coordinate"),
        (obj().replace("v 1000 0 30", "v 1000 0"), "needs three numbers"),
        (text_stl()[:-20], "cut short"),
        (binary_stl()[:-20], "cut short"),
    ],
    ids=range(10),
)
def test_a_broken_or_flat_mesh_is_refused(tumble, content, message):
    tumble.write("stone.obj", content)
    assert message in tumble.refuse(scenario("stone.obj"))


def test_units_must_be_stated_and_plausible(tumble):
    tumble.write("brick.obj", obj())
    assert "needs its 'units'" in tumble.refuse(scenario("brick.obj", ""))
    assert "120 m across" in tumble.refuse(scenario("brick.obj", ", units: m"))
