"""The parameter reference is current, and the recipes in the docs work as written.

tests/browser/recipes.test.js runs those for web maps.
"""

import json
import re
import sqlite3
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from PIL import Image

from harness import BINARY, PATIENCE, ROOT, environment
from meshes import read_glb

CLIENTS = "".join((ROOT / f"docs/{page}.md").read_text() for page in ("engines", "gis"))
MOUNTAINS = dict(algorithm="island", seed=7, center="mountains")


def section(heading):
    return re.search(rf"^## {heading}\n(.*?)^## ", CLIENTS, re.M | re.S)[1]


@pytest.fixture
def follow(daemon, tmp_path):
    """Runs a section's code in an empty folder, and returns what it printed."""

    def run(heading):
        blocks = re.findall(r"^```(\w+)\n(.*?)^```", section(heading), re.M | re.S)
        code = "".join(code for _, code in blocks).replace("http://127.0.0.1:8080", daemon.base)
        command = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}[blocks[0][0]]
        result = subprocess.run(
            [*command, code], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE
        )
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


def samples(data, side):
    return np.frombuffer(data, "<u2").reshape(side, side).astype(float)


def test_the_parameter_reference_is_current():
    fresh = subprocess.check_output(
        [sys.executable, ROOT / "docs/make_parameters.py", BINARY], env=environment()
    )
    assert (ROOT / "docs/parameters.md").read_text() == fresh.decode(), "run `make docs`"


@pytest.mark.picture
def test_a_kit(follow):
    assert "| Terrain Size | 4096, " in follow("A kit")


def test_a_mesh(follow, tmp_path):
    follow("A mesh")
    assert read_glb((tmp_path / "level.glb").read_bytes()).max_error == 2


def test_a_world_in_tiles(daemon, follow, tmp_path):
    follow("A world in tiles")
    whole = daemon.get("/v1/heightmap.raw", **MOUNTAINS, span=4096, range="fit", flip="true")
    with zipfile.ZipFile(tmp_path / "tiles.zip") as archive:
        for x, y in (0, 0), (0, 1), (1, 0), (1, 1):
            part = samples(whole.body, 1025)[512 * y : 512 * y + 513, 512 * x : 512 * x + 513]
            assert np.array_equal(samples(archive.read(f"tile_x{x}_y{y}.raw"), 513), part)


def test_gdal(follow, tmp_path):
    report = follow("GDAL and QGIS")
    assert "Size is 513, 513" in report and 'ID["EPSG",3857]' in report
    assert np.asarray(Image.open(tmp_path / "hillshade.tif"))[1:-1, 1:-1].std() > 5
    levels = sqlite3.connect(tmp_path / "contours.gpkg").execute("select elevation from contour")
    assert {0, 200, 400} <= {level for (level,) in levels}


def test_features_open_in_gdal(follow, tmp_path):
    follow("Rivers, water and contours")
    flows = sqlite3.connect(tmp_path / "rivers.gpkg").execute("select flow from rivers").fetchall()
    assert len(flows) > 100 and min(flows) > (0,)


def test_a_geotiff_is_made_again_finer(follow, tmp_path):
    follow("Making a GeoTIFF again")
    heights = np.asarray(Image.open(tmp_path / "finer.tif"))
    assert heights.shape == (129, 129) and heights.min() < 0 < heights.max()


def test_python(follow):
    shape, highest, summit = follow("Python").rsplit(maxsplit=2)
    assert shape == "(513, 513)"
    assert np.float32(highest) == np.float32(summit) > 0


def test_the_guides_page_goes_from_a_sketch_and_from_a_geotiff(daemon, tmp_path):
    dem = daemon.get(
        "/v1/heightmap.tif", algorithm="island", center="mountains", span=30000, width=600
    )
    (tmp_path / "dem.tif").write_bytes(dem.ok().body)
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs/guides.md").read_text(), re.M | re.S)
    code = (
        "".join(blocks)
        .replace("http://127.0.0.1:8080", daemon.base)
        .replace("terraind get", f"'{BINARY}' get")
    )
    subprocess.run(
        ["sh", "-ec", code], cwd=tmp_path, env=environment(), check=True, timeout=PATIENCE
    )
    preset = daemon.get("/v1/heightmap.raw", preset="level", width=2049, range="fit", flip="true")
    assert (tmp_path / "level.raw").read_bytes() == preset.ok().body
    assert "world=" in json.loads((tmp_path / "tiles.json").read_text())["tiles"][0]
    coarse, fine = (np.asarray(Image.open(tmp_path / name)) for name in ("dem.tif", "fine.tif"))
    assert fine.max() == pytest.approx(coarse.max(), rel=0.05)
