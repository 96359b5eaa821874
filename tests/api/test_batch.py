"""/v1/batch, read with Python's tarfile and zipfile."""

import io
import json
import tarfile
import zipfile

import numpy as np
import pytest

MAP = "/v1/heightmap.r16"


def unpack(reply):
    stream = io.BytesIO(reply.ok().body)
    if reply.headers["Content-Type"] == "application/zip":
        with zipfile.ZipFile(stream) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    with tarfile.open(fileobj=stream) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


def batch(daemon, *requests, route="/v1/batch", **defaults):
    return daemon.post(route, {"defaults": defaults, "requests": requests})


@pytest.mark.parametrize("path", ["/v1/batch", "/v1/batch.tar", "/v1/batch.zip"])
def test_each_file_is_what_its_own_request_gives(daemon, path):
    long_name = "höhe 山 " + "x" * 150 + ".tif"
    requests = [
        {"path": MAP, "name": "plain.r16"},
        {"path": "/v1/heightmap.tif?width=1300", "name": long_name, "center": "coast"},
        {"path": "/v1/heightmap.png", "width": 1100, "range": "fit", "algorithm": "spectral"},
        {"path": "/v1/tiles/2/-1/1@2x.png", "seed": 8},
        {"path": "/v1/image", "spacing": 3},
    ]
    reply = batch(daemon, *requests, route=path, seed=7, width=65, span=9000, gain=0.6)
    files = unpack(reply)
    manifest = json.loads(files.pop("manifest.json"))["files"]
    assert (
        list(files)
        == [entry["name"] for entry in manifest]
        == ["plain.r16", long_name, "2_heightmap.png", "3_tile_2_-1_1.png", "4_image.png"]
    )
    assert files["plain.r16"] == daemon.get(MAP, seed=7, width=65, span=9000, gain=0.6).body
    for entry in manifest:
        again = daemon.post(entry["path"], entry["parameters"]).ok()
        assert again.body == files[entry["name"]] and entry["revision"] >= 1
        assert entry.get("range", []) == [
            float(again.headers[name])
            for name in ("X-Terrain-Min", "X-Terrain-Max")
            if name in again.headers
        ]
    assert (
        batch(daemon, *requests, route=path, seed=7, width=65, span=9000, gain=0.6).body
        == reply.body
    )


@pytest.mark.parametrize("flip", [False, True])
def test_a_grid_is_one_heightmap_cut_with_shared_edges(daemon, flip):
    common = dict(spacing=0.1, center="mountains", range="fit", flip=flip)
    files = unpack(
        batch(daemon, dict(path=MAP, name="land.r16", columns=3, rows=2, width=33, **common))
    )
    whole = daemon.get(MAP, width=97, height=65, **common).samples("<u2")
    assert len(files) == 7
    for column in range(3):
        for row in range(2):
            cell = np.frombuffer(files[f"land_x{column}_y{row}.r16"], "<u2").reshape(33, 33)
            assert np.array_equal(cell, whole[32 * row :, 32 * column :][:33, :33])


def test_results_stay_out_of_the_cache(daemon):
    daemon.settle()
    before = daemon.metric("cache_entries")
    assert len(unpack(batch(daemon, *({"x": x} for x in range(300)), path=MAP, width=9))) == 301
    assert daemon.metric("cache_entries") == before


@pytest.mark.parametrize(
    "entry, parameter, hint",
    [
        ({}, "path", "missing"),
        (7, "requests", "object"),
        ({"path": "/v1/batch"}, "path", "tiles"),
        ({"path": "/v1/tiles/99/0/0.png"}, "path", "zoom"),
        ({"path": MAP, "sed": 1}, "sed", "seed"),
        ({"path": MAP + "?seed=1", "seed": 2}, "seed", "twice"),
        ({"path": MAP, "exponent": 1}, "exponent", "spectral"),
        ({"path": "/v1/heightmap.png", "width": 4098}, "width", "4097"),
        ({"path": "/v1/tiles/0/0/0.png", "rows": 2}, "rows", "heightmaps"),
        ({"path": MAP, "columns": 64, "rows": 64}, "requests", "4096"),
        ({"path": MAP, "name": "FIRST.r16"}, "name", "taken"),
        ({"path": MAP, "name": "heights.PNG"}, "name", "same extension"),
        ({"path": MAP, "name": "manifest.json"}, "name", "taken"),
    ]
    + [
        ({"path": MAP, "name": name}, "name", "plain")
        for name in ("../up", "/root", "a/b", "a\\b", "..", "", "a\nb", "C:x", "-rf", "nul.r16")
    ],
    ids=lambda value: str(value)[-30:],
)
def test_one_bad_entry_refuses_the_batch_and_is_named(daemon, entry, parameter, hint):
    before = daemon.metric("samples_total")
    detail = batch(daemon, {"path": MAP, "name": "first.r16"}, entry).problem(400, parameter)
    assert detail.startswith("requests[1]: ") and hint in detail
    assert daemon.metric("samples_total") == before


def test_the_batch_itself_is_checked(daemon):
    batch(daemon).problem(400, "requests")
    batch(daemon, *[{"path": MAP}] * 4097).problem(400, "requests")
    batch(daemon, {"path": MAP}, octave=3).problem(400, "octave")
    daemon.post("/v1/batch", {"requests": [{"path": MAP}], "seed": 1}).problem(400, "seed")


def test_the_manifest_of_the_finest_tile_makes_it_again(daemon):
    files = unpack(batch(daemon, {"path": "/v1/tiles/14/9000/9000@2x.r16", "size": 512}))
    (entry,) = json.loads(files["manifest.json"])["files"]
    assert daemon.post(entry["path"], entry["parameters"]).ok().body == files[entry["name"]]


@pytest.mark.parametrize(
    "entry",
    [
        {"path": MAP, "range": "fit", "spacing": 0.01, "min_elevation": 0, "max_elevation": 0.001},
        {"path": MAP, "center": [2**40, -(2**40)], "spacing": 1000},
        {"path": "/v1/image", "view": "orbit"},
    ],
    ids=["tiny fit", "far", "view"],
)
def test_the_manifest_of_an_extreme_makes_it_again(daemon, entry):
    files = unpack(batch(daemon, entry, width=9))
    (listed,) = json.loads(files["manifest.json"])["files"]
    assert daemon.post(listed["path"], listed["parameters"]).ok().body == files[listed["name"]]
    assert ("view_revision" in listed) == ("view" in entry)


def test_a_grid_that_runs_past_the_world_s_reach_is_refused(daemon):
    reply = batch(daemon, {"path": MAP, "x": 2**40 - 9, "spacing": 9, "width": 9, "columns": 3})
    assert reply.status == 400 and "requests[0]" in reply.json()["detail"]


def test_a_name_with_no_extension_gains_one(daemon):
    entries = [{"path": MAP, "name": name} for name in ("h", "v1.5", "k.R16")]
    names = list(unpack(batch(daemon, *entries, width=9)))
    assert sorted(names) == ["h.r16", "k.R16", "manifest.json", "v1.5.r16"]
