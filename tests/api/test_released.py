"""What users stored with a release opens in every later one. tests/released holds the samples."""

import contextlib
import hashlib
import io
import json
import sqlite3
import tarfile

import numpy as np
import pytest
from PIL import Image

from harness import ROOT, Daemon, catalog, run
from pinned import differences

RELEASES = sorted(path.parent for path in (ROOT / "tests/released").glob("*/config.json"))
CATALOG = catalog()


def stored(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


def samples_of(extension, body):
    if extension in ("png", "tif"):
        return np.asarray(Image.open(io.BytesIO(body)))
    if extension == "npy":
        return np.load(io.BytesIO(body))
    return np.frombuffer(body, "<f4" if extension == "f32" else "<u2")


def digest(extension, body):
    """Of the samples alone, so that a file may come to be compressed or tagged otherwise."""
    samples = samples_of(extension, body)
    return hashlib.sha256(f"{samples.shape}".encode() + samples.astype("<f8").tobytes()).hexdigest()


def rounded_otherwise(release):
    """Every 61st sample of the data that a later revision rounds otherwise."""
    return {
        name: kept for file in release.glob("samples.npz") for name, kept in np.load(file).items()
    }


def assert_same_data(release, name, extension, body, expected=None):
    """To the bit, or where a revision allows it, to 0.01% of the default range."""
    kept = rounded_otherwise(release).get(name)
    if kept is None:
        assert digest(extension, body) == expected, name
    else:
        error = np.abs(samples_of(extension, body)[::61].astype(float) - kept).max()
        assert error <= 1e-4 * (5000 if extension == "f32" else 65535), name


def assert_same_picture(release, parameters, reply, original):
    """A look that has had a new revision since is only held to its size."""
    picture, original = reply.image(), Image.open(io.BytesIO(original))
    assert picture.size == original.size
    then = stored(release, "expected.json")["revisions"]
    looks = ("styles", parameters["style"]), ("views", parameters["view"])
    if all(CATALOG[kind][name]["revision"] == then[kind][name] for kind, name in looks):
        assert not differences(picture, original)


each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def manifest_entries():
    for release in RELEASES:
        for entry in stored(release, "manifest.json")["files"]:
            marks = [pytest.mark.picture] if "style" in entry["parameters"] else []
            yield pytest.param(release, entry, id=f"{release.name}-{entry['name']}", marks=marks)


def test_the_first_release_is_among_them():
    assert RELEASES[0].name == "0.1.0"


@each_release
def test_a_config_means_the_same(release):
    then = stored(release, "printed-config.json")
    for name in "config.json", "printed-config.json":
        now = json.loads(run("--print-config", "--config", release / name, check=True).stdout)
        assert {option: now[option] for option in then} == then


@each_release
def test_presets_serve(release, tmp_path):
    """Those of worlds that are known to change have no digest."""
    with Daemon("--config", release / "config.json", cwd=tmp_path) as daemon:
        digests = stored(release, "expected.json")["presets"]
        assert set(daemon.get("/v1/catalog").json()["presets"]) >= set(digests)
        for preset, expected in digests.items():
            daemon.get("/v1/tiles/0/0/0.png", preset=preset).ok()
            daemon.get("/v1/image", preset=preset, width=33).ok()
            heights = daemon.get("/v1/heightmap.r16", preset=preset, width=33).ok()
            if expected:
                assert_same_data(release, preset, "r16", heights.body, expected)


@pytest.mark.parametrize("release, entry", manifest_entries())
def test_a_manifest_entry_replays(daemon, release, entry):
    name, reply = entry["name"], daemon.post(entry["path"], entry["parameters"]).ok()
    if "style" in entry["parameters"]:
        original = (release / "pictures" / name).read_bytes()
        assert_same_picture(release, entry["parameters"], reply, original)
    else:
        expected = stored(release, "expected.json")["files"][name]
        assert_same_data(release, name, name.split(".")[-1], reply.body, expected)
        assert [float(reply.headers[f"X-Terrain-{e}"]) for e in ("Min", "Max")] == entry["range"]


def test_simplex_and_warp_keep_the_worlds_of_the_first_release(daemon):
    paths = [name for name in rounded_otherwise(RELEASES[0]) if name.startswith("/")]
    assert len(paths) == 6
    for path in paths:
        assert_same_data(RELEASES[0], path, "f32", daemon.get(path).ok().body)


@each_release
def test_a_batch_gives_the_same_files(daemon, release):
    reply = daemon.post("/v1/batch.tar", stored(release, "batch.json")).ok()
    names = [entry["name"] for entry in stored(release, "manifest.json")["files"]]
    with tarfile.open(fileobj=io.BytesIO(reply.body)) as archive:
        assert archive.getnames() == [*names, "manifest.json"]
        for name, expected in stored(release, "expected.json")["files"].items():
            body = archive.extractfile(name).read()
            assert_same_data(release, name, name.split(".")[-1], body, expected)


@pytest.mark.picture
@each_release
def test_an_exported_folder_can_be_made_again(daemon, release):
    folder = release / "export"
    parameters = json.loads(stored(folder, "metadata.json")["parameters"])
    (tile,) = folder.glob("*/*/*.png")
    reply = daemon.post(f"/v1/tiles/{tile.relative_to(folder)}", parameters)
    assert_same_picture(release, parameters, reply, tile.read_bytes())


@each_release
def test_an_mbtiles_file_can_be_made_again(daemon, release):
    address = (release / "export.mbtiles").as_uri() + "?immutable=1"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
        metadata = dict(database.execute("SELECT name, value FROM metadata"))
        ((zoom, x, row, tile),) = database.execute(
            "SELECT zoom_level, tile_column, tile_row, tile_data FROM tiles"
        )
    path = f"/v1/tiles/{zoom}/{x}/{2**zoom - 1 - row}.{metadata['format']}"
    reply = daemon.post(path, metadata["parameters"].encode()).ok()
    assert digest("png", reply.body) == digest("png", tile)
