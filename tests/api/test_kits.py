"""/v1/kit.zip, imported by each engine's arithmetic. No engine is run here."""

import io
import json
import zipfile

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from harness import catalog
from meshes import read_glb
from places import layers

pytestmark = pytest.mark.picture

ENGINES = catalog()["engines"]
COVERS = ["rock", "scree", "soil", "sand", "grass", "forest", "snow"]
WIDTHS = {"unity": 257, "unreal": 253, "godot": 256, "blender": 200}
LAKE = dict(algorithm="island", seed=7, center="lake", spacing=24)


def kit_of(daemon, **parameters):
    with zipfile.ZipFile(io.BytesIO(daemon.get("/v1/kit.zip", **parameters).ok().body)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pixels(kit, name):
    return np.asarray(Image.open(io.BytesIO(kit[name]))).astype(float)


def imported(engine, kit, name):
    """Metres, north first, from the file and the numbers that a user would type."""
    typed, side = json.loads(kit["import.json"])["settings"], WIDTHS[engine]
    if engine == "blender":
        return typed["Location Z"] + pixels(kit, f"{name}.png") / 65535 * typed["Strength"]
    values = np.frombuffer(kit[f"{name}.{ENGINES[engine]['heights']}"], "<u2").reshape(side, side)
    if engine == "unity":
        assert typed["Terrain Size"][::2] == [24 * (side - 1)] * 2 and typed["Resolution"] == side
        return typed["Position"][1] + values[::-1] / 65535 * typed["Terrain Size"][1]
    if engine == "unreal":
        assert typed["Scale"][:2] == [2400, 2400] and typed["Number of Components"] == [2, 2]
        return (typed["Location"][2] + (values - 32768.0) / 128 * typed["Scale"][2]) / 100
    assert typed["Vertex Spacing"] == 24 and typed["R16 Size"] == [side, side]
    return typed["R16 Range"][0] + values / 65535 * np.ptp(typed["R16 Range"])


@pytest.mark.parametrize("engine", ENGINES)
def test_every_file_lines_up_with_the_heights(daemon, engine):
    window = dict(**LAKE, width=WIDTHS[engine])
    kit = kit_of(daemon, engine=engine, **window)
    facts = json.loads(kit["import.json"])
    assert set(kit) == {*facts["files"], "import.json", "README.md", "manifest.json"}
    assert all(name.encode() in kit["README.md"] for name in [*facts["files"], *facts["settings"]])
    ground, water, *covers = layers(
        daemon, ",".join(["elevation", "water", *COVERS]), **window, sea="floor"
    )
    step = np.ptp(facts["range"]) / 65535
    assert np.ptp(facts["range"]) < np.ptp(ground) + 2
    assert abs(imported(engine, kit, "height") - ground).max() < step
    assert abs(imported(engine, kit, "water_level") - ground - water).max() < step
    assert np.array_equal(pixels(kit, "water_mask.png"), 255 * (water > 0)) and water.any()

    if engine == "unreal":
        weights = np.stack([pixels(kit, f"weight_{name}.png") for name in COVERS], 2)
    else:
        weights = np.concatenate([pixels(kit, f"splat_{n}.png") for n in (0, 1)], 2)
    assert abs(weights[..., :7] - 255 * np.stack(covers, 2)).max() <= 0.501
    assert abs(weights.sum(2) - 255).max() <= 3

    southward = np.gradient(ground, axis=0)[1:-1]
    green = pixels(kit, "normal.png")[1:-1, :, 1]
    assert np.corrcoef(green.flat, southward.flat)[0, 1] * (-1 if engine == "unreal" else 1) > 0.9
    deep = pixels(kit, "colour.png")[water > 3]
    assert (deep[:, 2] > deep[:, 0] + 15).all()

    rivers = json.loads(kit["rivers.geojson"])["features"]
    points = np.concatenate([river["geometry"]["coordinates"] for river in rivers])
    at = tuple(np.rint(points[:, 1::-1].T / 24).astype(int))
    assert ndimage.binary_dilation(water > 0, iterations=2)[at].mean() > 0.9


def test_blender_s_mesh_lies_where_its_axes_say(daemon):
    kit = kit_of(daemon, engine="blender", **LAKE, width=80, height=50)
    mesh = read_glb(kit["terrain.glb"])
    east, south = ((mesh.texels * (80, 50) - 0.5) * 24).T
    places = np.c_[east, south, mesh.positions[:, 1], np.ones(len(east))]
    in_blender = mesh.positions[:, [0, 2, 1]] * (1, -1, 1)
    assert np.allclose(
        places @ np.transpose(json.loads(kit["import.json"])["to_engine"]), in_blender, atol=0.01
    )


def test_the_manifest_makes_each_file_again(daemon):
    kit = kit_of(daemon, engine="unity", preset="level", width=65, sea="flat")
    for listed in json.loads(kit["manifest.json"])["files"]:
        assert daemon.post(listed["path"], listed["parameters"]).ok().body == kit[listed["name"]]
    assert kit["height.raw"] == kit["water_level.raw"]


def test_level_ground_has_a_scale(daemon):
    kit = kit_of(daemon, engine="unity", width=33, max_elevation=-5, sea="flat")
    assert json.loads(kit["import.json"])["settings"]["Terrain Size"][1] == 1


@pytest.mark.parametrize("engine", ENGINES)
def test_each_size_in_the_catalog_is_taken(daemon, engine):
    for width in [*ENGINES[engine]["sizes"], None]:
        window = dict(spacing=2, **({"width": width} if width else {}))
        reply = daemon.get("/v1/kit.zip", {"If-None-Match": "*"}, engine=engine, **window)
        assert reply.status == 304


@pytest.mark.parametrize(
    "parameters,named,advice",
    [
        ({}, "engine", "unity"),
        (dict(engine="unity", width=1024), "width", "1025"),
        (dict(engine="unity", width=8193), "width", "4097"),
        (dict(engine="unity", height=513), "height", "1025"),
        (dict(engine="unity", span=200000), "span", "span=100000"),
        (dict(engine="unity", width=33, max_elevation=30000), "span", "10000"),
        (dict(engine="unreal", width=1025), "width", "1021"),
        (dict(engine="godot", width=1025), "width", "1024"),
        (dict(engine="godot", spacing=0.1), "span", "span=255.75"),
        (dict(engine="godot", algorithm="continents"), "span", "span=102300"),
        (dict(engine="blender", width=4097), "width", "2049"),
        (dict(engine="blender", range="0,100"), "range", "leave it out"),
    ],
    ids=str,
)
def test_what_an_engine_would_clamp_is_refused_with_the_nearest(daemon, parameters, named, advice):
    assert advice in daemon.get("/v1/kit.zip", **parameters).problem(400, named)


def test_a_grid_for_unreal_has_no_shared_edges(daemon):
    entry = dict(path="/v1/heightmap.f32", name="t", columns=2, width=9, spacing=50, overlap=False)
    with zipfile.ZipFile(io.BytesIO(daemon.post("/v1/batch.zip", {"requests": [entry]}).body)) as z:
        tiles = [np.frombuffer(z.read(f"t_x{x}_y0.f32"), "<f4").reshape(9, 9) for x in (0, 1)]
    assert np.array_equal(np.hstack(tiles), daemon.heights(width=18, height=9, spacing=50))


def test_a_default_range_that_makes_terraces_is_warned_of(daemon):
    plains = dict(algorithm="continents", seed=7, center="plains", spacing=1, width=65)
    assert "range=fit" in daemon.get("/v1/heightmap.r16", **plains).headers["X-Terrain-Warning"]
    for changed in dict(range="fit"), dict(spacing=30), dict(layer="slope"):
        reply = daemon.get("/v1/heightmap.r16", **{**plains, **changed}).ok()
        assert "X-Terrain-Warning" not in reply.headers


def test_a_normal_map_can_be_as_wide_as_any_heightmap(daemon):
    assert daemon.get("/v1/image", style="normal", width=16385, height=8).image().width == 16385


def test_a_large_kit_makes_its_ground_once_and_the_same(daemon):
    window = dict(algorithm="island", seed="shared", x=-40000.3, y=30000, spacing=7, width=505)
    before = daemon.metric("memos_computed_total")
    kit = kit_of(daemon, engine="unreal", **window)
    assert 9 <= daemon.metric("memos_computed_total") - before < 30
    for entry in json.loads(kit["manifest.json"])["files"]:
        if entry["name"].endswith(".r16"):
            assert daemon.post(entry["path"], entry["parameters"]).ok().body == kit[entry["name"]]
