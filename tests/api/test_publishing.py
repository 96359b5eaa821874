"""What `export` makes for publishing: PMTiles, vector MBTiles, and a folder's TileJSON."""

import gzip
import json
import signal
import sqlite3
import subprocess
from hashlib import sha256

import pytest
from osgeo import gdal

from harness import BINARY, PATIENCE, ROOT, catalog, environment, run, wait_until

TILE_FORMATS = sorted(
    {name for output in catalog()["outputs"].values() for name in output["tiles"]}
)
TYPES = {"mvt": 1, "png": 2, "webp": 4}


def export(output, zoom, *words, status=0):
    result = run("export", "--device", "software", "--zoom", zoom, "-o", output, *words)
    assert result.returncode == status, result.stderr
    return result.stderr.decode()


def pyramid(*zooms):
    return [f"{z}/{x}/{y}" for z in zooms for x in range(2**z) for y in range(2**z)]


def read(path, tiles=()):
    script = ROOT / "tests/client/read-pmtiles.js"
    return json.loads(subprocess.check_output(["node", script, path, *tiles], timeout=PATIENCE))


def served(daemon, tiles, extension, **parameters):
    replies = {tile: daemon.get(f"/v1/tiles/{tile}.{extension}", **parameters) for tile in tiles}
    return {tile: sha256(reply.ok().body).hexdigest() for tile, reply in replies.items()}


@pytest.mark.parametrize("extension", TILE_FORMATS)
def test_pmtiles_holds_the_server_s_tiles_in_any_format(daemon, tmp_path, extension):
    export(tmp_path / "w.pmtiles", "0-2", "--format", extension, "seed=5")
    found = read(tmp_path / "w.pmtiles", pyramid(0, 1, 2))
    assert found["digests"] == served(daemon, pyramid(0, 1, 2), extension, seed=5)
    header, metadata = found["header"], found["metadata"]
    assert (header["minZoom"], header["maxZoom"], header["numAddressedTiles"]) == (0, 2, 21)
    assert header["tileType"] == TYPES.get(extension, 0) and header["clustered"]
    assert metadata["name"] and metadata["description"] and metadata["type"] == "baselayer"
    assert ("vector_layers" in metadata) == (extension == "mvt")
    assert [path.name for path in tmp_path.iterdir()] == ["w.pmtiles"]


def test_equal_tiles_are_stored_once_and_leaf_directories_are_read_back(daemon, tmp_path):
    path, shores = tmp_path / "w.pmtiles", ["--format", "mvt", "features=water", "octaves=1"]
    export(path, 7, *shores, "wavelength=500")
    header = read(path)["header"]
    assert header["leafDirectoryLength"] > 0
    assert header["numTileContents"] < header["numAddressedTiles"] == 4**7
    assert "wrote 4 tiles" in export(path, 1, *shores, "wavelength=500", "--resume")
    tiles = pyramid(1) + pyramid(7)[::257]
    expected = served(daemon, tiles, "mvt", features="water", octaves=1, wavelength=500)
    assert read(path, tiles)["digests"] == expected

    export(tmp_path / "sea.pmtiles", "0-4", "max_elevation=-5", "sea=flat", "encoding=terrarium")
    found = read(tmp_path / "sea.pmtiles")
    assert (found["header"]["numTileEntries"], found["header"]["numTileContents"]) == (1, 1)
    assert found["metadata"]["encoding"] == "terrarium"


def test_pmtiles_is_added_to_and_replaced_only_when_told(daemon, tmp_path):
    path, raw = tmp_path / "w.pmtiles", ["--format", "r16", "max_elevation=500", "sea=flat"]
    export(path, "2-3", *raw)
    before = path.read_bytes()
    assert "--resume" in export(path, "0-3", *raw, status=2)
    assert "its seed is" in export(path, "2-3", *raw, "seed=2", "--resume", status=2)
    assert path.read_bytes() == before
    assert "wrote 5 tiles" in export(path, "0-3", *raw, "--resume")
    assert "wrote 4 tiles" in export(path, 3, *raw, "--force", "--bounds=-45,-40,45,40")
    found = read(path, pyramid(0, 1, 2, 3))
    assert found["digests"] == served(
        daemon, found["digests"], "r16", max_elevation=500, sea="flat"
    )
    assert (found["header"]["minZoom"], found["header"]["numAddressedTiles"]) == (0, 85)
    export(path, 0, "--format", "r16", "--force")
    assert read(path)["header"]["numAddressedTiles"] == 1


@pytest.mark.parametrize(
    "damage", [lambda old: b"notes", lambda old: old[:-9], lambda old: old[:200]]
)
def test_a_file_that_is_no_whole_export_is_never_replaced(tmp_path, damage):
    path = tmp_path / "w.pmtiles"
    export(path, 0, "--format", "r16")
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert "not an export" in export(path, 0, "--format", "r16", "--force", status=2)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_addition_leaves_the_file_whole_and_goes_on(tmp_path, stop):
    path, draft = tmp_path / "w.pmtiles", tmp_path / "w.pmtiles.partial"
    words = ["--format", "mvt", "features=water", "--workers", "1"]
    export(path, 0, *words)
    before = path.read_bytes()
    command = [BINARY, "export", "--zoom", "12", "-o", path, *words, "--resume"]
    with subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE) as child:
        wait_until(lambda: draft.exists() and draft.stat().st_size > 100_000)
        child.send_signal(stop)
    assert path.read_bytes() == before
    assert "has yet to finish" in export(path, 1, *words, "--resume", status=2)
    export(path, 1, *words, "--resume", "--force")
    found = read(path, pyramid(0, 1))
    assert all(found["digests"].values()) and not draft.exists()


def test_bounds_are_degrees_and_end_on_the_edges_of_tiles(tmp_path):
    export(tmp_path / "w.pmtiles", "1-2", "--format", "r16", "--bounds", "-180,0,0,90")
    found = read(tmp_path / "w.pmtiles", pyramid(1, 2))
    held = [tile for tile, digest in found["digests"].items() if digest]
    assert held == ["1/0/0", "2/0/0", "2/0/1", "2/1/0", "2/1/1"]
    header = found["header"]
    sides = [header[name] for name in ("minLon", "minLat", "maxLon", "maxLat")]
    assert sides == pytest.approx([-180, 0, 0, 85.05113], abs=1e-4)
    assert header["centerLon"] == -90 and 1 <= header["centerZoom"] <= 2


@pytest.mark.parametrize(
    "words,cause",
    [
        (["--bounds", "0,10,20"], "WEST,SOUTH,EAST,NORTH"),
        (["--bounds", "0,50,20,40"], "WEST,SOUTH,EAST,NORTH"),
        (["--bounds", "170,0,-170,10"], "180°"),
        (["--bounds", "0,86,20,89"], "latitude 85"),
        (["--bounds", "0,0,1,1", "--area", "0,0,1,1"], "not both"),
        (["--area=-5,0,5,5"], "from 0 to extent"),
        (["--url", "https://maps.example"], "--url"),
        (["format=mvt"], "--format"),
    ],
)
def test_what_pmtiles_cannot_honour_is_refused(tmp_path, words, cause):
    assert cause in export(tmp_path / "w.pmtiles", 1, *words, status=2)
    assert not list(tmp_path.iterdir())


def test_vector_mbtiles_opens_in_gdal(daemon, tmp_path):
    export(tmp_path / "w.mbtiles", "0-1", "--format", "mvt", "algorithm=island")
    source = gdal.OpenEx(str(tmp_path / "w.mbtiles"), gdal.OF_VECTOR)
    assert all(source.GetLayer(n).GetFeatureCount() for n in ("rivers", "water", "contours"))
    database = sqlite3.connect(tmp_path / "w.mbtiles")
    metadata = dict(database.execute("select * from metadata"))
    assert {"bounds", "center", "minzoom", "maxzoom", "description", "version"} <= set(metadata)
    ((packed,),) = database.execute("select tile_data from tiles where zoom_level = 0")
    assert gzip.decompress(packed) == daemon.get("/v1/tiles/0/0/0.mvt", algorithm="island").body


def test_a_folder_has_tilejson_that_keeps_its_owner_s_words(tmp_path):
    words, path = ["--format", "webp", "encoding=terrarium"], tmp_path / "tile.json"
    export(tmp_path, 1, *words)
    document = json.loads(path.read_text())
    assert (tmp_path / document["tiles"][0].format(z=1, x=0, y=1)).exists()
    assert (document["encoding"], document["tileSize"]) == ("terrarium", 256)
    path.write_text(json.dumps({**document, "name": "Mine", "attribution": "Me"}))
    export(tmp_path, "1-2", *words, "--resume", "--url", "https://maps.example/w")
    document = json.loads(path.read_text())
    assert document["tiles"] == ["https://maps.example/w/{z}/{x}/{y}.webp"]
    assert (document["name"], document["attribution"], document["maxzoom"]) == ("Mine", "Me", 2)

    export(tmp_path, 0, "--format", "mvt", "--force")
    assert json.loads(path.read_text())["tiles"] == ["{z}/{x}/{y}.mvt"]
    path.write_text("{}")
    assert "left as it is" in export(tmp_path, "0-1", "--format", "mvt", "--resume")
    assert path.read_text() == "{}"
