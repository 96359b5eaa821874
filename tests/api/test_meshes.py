"""/v1/mesh.glb."""

import json
import subprocess
from collections import Counter

import numpy as np
import pytest

from harness import PATIENCE, ROOT
from meshes import read_glb, surface_of

HILLS = dict(algorithm="island", seed=7, x=30000, y=28000, spacing=8)


def mesh_of(daemon, **parameters):
    return read_glb(daemon.get("/v1/mesh.glb", **parameters).ok().body)


def places_of(mesh, spacing, shape):
    """As whole columns and rows."""
    return np.rint(mesh.positions[:, ::2] / spacing + (np.array(shape[::-1]) - 1) / 2).astype(int)


@pytest.mark.parametrize(
    "window",
    [
        dict(**HILLS, width=300, height=520),
        dict(**HILLS, width=258, height=2, max_error=0.1),
        dict(**HILLS, width=40, max_error=0),
        dict(algorithm="continents", center="mouth", spacing=100, width=257, sea="flat"),
        dict(algorithm="diamond-square", spacing=30, width=200, max_error=25),
    ],
    ids=str,
)
def test_a_mesh_is_valid_whole_and_within_its_error(daemon, window):
    body = daemon.get("/v1/mesh", **window).ok().body
    script = ROOT / "tests/client/validate-gltf.js"
    issues = json.loads(subprocess.check_output(["node", script], input=body, timeout=PATIENCE))
    assert issues["numErrors"] == issues["numWarnings"] == 0, issues

    mesh = read_glb(body)
    heights = daemon.heights(**{name: v for name, v in window.items() if name != "max_error"})
    places = places_of(mesh, window["spacing"], heights.shape)
    assert len(np.unique(places, axis=0)) == len(places)
    assert np.array_equal(mesh.positions[:, 1], heights[places[:, 1], places[:, 0]])
    assert np.allclose(mesh.texels * heights.shape[::-1], places + 0.5, atol=1e-3)
    a, b, c = places[mesh.triangles].swapaxes(0, 1)
    areas = np.cross(c - a, b - a) / 2
    assert areas.min() > 0 and areas.sum() == np.prod(np.subtract(heights.shape, 1))
    edges = Counter(map(tuple, mesh.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)))
    open_ends = places[[edge for edge in edges if edge[::-1] not in edges]]
    assert ((open_ends == 0) | (open_ends == places.max(0))).all(1).any(1).all()

    surface = surface_of(places, mesh.positions[:, 1].astype(float), mesh.triangles, heights.shape)
    assert mesh.max_error == window.get("max_error", mesh.max_error)
    assert abs(surface - heights).max() <= mesh.max_error * (1 + 1e-6) + 1e-6
    assert len(places) < heights.size / 2 or mesh.max_error < 1


def test_neighbours_share_their_border_vertices_and_normals(daemon):
    own = mesh_of(daemon, **HILLS, width=300)
    for axis, name in (0, "x"), (2, "y"):
        other = mesh_of(daemon, **{**HILLS, name: HILLS[name] + 299 * 8}, width=300)
        borders = [
            sorted(
                map(
                    tuple,
                    np.c_[np.delete(m.positions, axis, 1), m.normals][m.positions[:, axis] == at],
                )
            )
            for m, at in ((own, 299 * 4), (other, -299 * 4))
        ]
        assert borders[0] == borders[1] and 5 < len(borders[0]) < 200


@pytest.mark.picture
def test_it_has_the_unlit_colours_and_the_normal_map_s_normals(daemon):
    mesh = mesh_of(daemon, **HILLS, width=300)
    colours = daemon.get("/v1/image", **HILLS, width=300, style="natural", lit="false").pixels()
    assert abs(mesh.picture - colours).max() <= 3
    columns, rows = places_of(mesh, 8, (300, 300)).T
    normals = daemon.get("/v1/image", **HILLS, width=300, style="normal").pixels() / 127.5 - 1
    assert np.allclose(normals[rows, columns][:, [0, 2, 1]] * (1, 1, -1), mesh.normals, atol=0.01)


@pytest.mark.parametrize(
    "parameters,named",
    [
        (dict(width=2050), "width"),
        (dict(height=1), "height"),
        (dict(max_error=-1), "max_error"),
        (dict(flip="true"), "flip"),
        pytest.param(dict(width=1400, max_error=0), "max_error", marks=pytest.mark.survey),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(daemon, parameters, named):
    daemon.get("/v1/mesh.glb", **parameters).problem(400, named)
