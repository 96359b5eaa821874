"""Layers: each alone, several in a file, and at points. A new one is covered by the catalog."""

import io
import json
import subprocess
import zipfile

import numpy as np
import pytest
from osgeo import gdal, gdal_array

from harness import catalog, stitch, tile_window, url

gdal.UseExceptions()
CATALOG = catalog()
SEVERAL = ["slope", "elevation", "flow", "moisture"]
# Where to find what a tile may have none of.
RARE = {
    "snow": dict(center="mountains", max_elevation=9000, spacing=30, width=256),
    "sand": dict(center="coast", spacing=4, width=512),
}
ISLAND = dict(algorithm="island", seed=3, center="32000,30000", spacing=17)


def ranges_in(reply):
    ends = (reply.headers[f"X-Terrain-{end}"].split(",") for end in ("Min", "Max"))
    return [[float(low), float(high)] for low, high in zip(*ends)]


def read_tif(body):
    gdal.FileFromMemBuffer("/vsimem/layers.tif", body)
    return gdal.Open("/vsimem/layers.tif")


@pytest.mark.parametrize("algorithm", CATALOG["algorithms"])
@pytest.mark.parametrize("layer", CATALOG["layers"])
def test_a_layer_answers_as_the_catalog_says(daemon, algorithm, layer):
    world, entry = dict(algorithm=algorithm, layer=layer), CATALOG["algorithms"][algorithm]
    reply = daemon.get("/v1/tiles/2/1/1.f32", **world)
    if layer not in entry["layers"]:
        assert "use the algorithm" in reply.problem(400, "layer")
        return
    low, high = entry["layers"][layer]["range"]
    widest = CATALOG["layers"][layer]["range"]
    assert ranges_in(reply)[0] == pytest.approx([low, high])
    assert widest[0] <= low <= reply.samples().min() <= reply.samples().max() <= high <= widest[1]
    assert np.ptp(reply.samples()) > 0 or np.ptp(daemon.heights(**world, **RARE[layer])) > 0
    extent = entry["parameters"]["extent"]["default"]
    assert np.array_equal(
        stitch(lambda *place: daemon.tile(*place, **world), 3, 3, 3),
        daemon.heights(**tile_window(extent, 3, 3, 3, tiles=2), **world),
    )


@pytest.mark.parametrize("algorithm", CATALOG["algorithms"])
@pytest.mark.parametrize("sea", ["floor", "flat"])
def test_slope_is_what_gdal_finds_in_the_elevations(daemon, algorithm, sea):
    window = dict(algorithm=algorithm, sea=sea, center="coast", spacing=40, width=120)
    ground = read_tif(daemon.get("/v1/heightmap.tif", **window).ok().body)
    expected = gdal.DEMProcessing("", ground, "slope", format="MEM").ReadAsArray()[1:-1, 1:-1]
    assert expected.max() > 0.02
    assert np.allclose(daemon.heights(layer="slope", **window)[1:-1, 1:-1], expected, atol=2e-3)


def test_slope_is_right_from_level_to_sheer(daemon):
    for top, spacing in (1, 300), (3000, 30), (100000, 1):
        window = dict(min_elevation=-top, max_elevation=top, spacing=spacing, width=64)
        ground = daemon.heights(**window).astype(float)
        east, south = (
            np.apply_along_axis(np.convolve, 0, each[:, 2:] - each[:, :-2], [1, 2, 1], "valid")
            for each in (ground, ground.T)
        )
        expected = np.degrees(np.arctan(np.hypot(east, south.T) / (8 * spacing)))
        slopes = daemon.heights(layer="slope", **window)[1:-1, 1:-1]
        assert np.allclose(slopes, expected, rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("width, height", [(1, 1), (70, 33), (1300, 701)])
def test_several_layers_are_each_what_it_is_alone(daemon, flip, width, height):
    window = dict(ISLAND, width=width, height=height, flip=flip)
    alone = [daemon.get("/v1/heightmap.f32", layer=layer, **window) for layer in SEVERAL]
    npy, tif = (
        daemon.get(f"/v1/heightmap.{extension}", layer=",".join(SEVERAL), **window).ok()
        for extension in ("npy", "tif")
    )
    assert np.array_equal(np.load(io.BytesIO(npy.body)), [each.samples() for each in alone])
    assert ranges_in(npy) == ranges_in(tif) == [ranges_in(each)[0] for each in alone]
    bands = read_tif(tif.body)
    assert [bands.GetRasterBand(i + 1).GetDescription() for i in range(4)] == SEVERAL
    single = read_tif(daemon.get("/v1/heightmap.tif", **window).ok().body)
    assert bands.GetGeoTransform() == single.GetGeoTransform()
    assert np.array_equal(bands.ReadAsArray()[1], gdal_array.DatasetReadAsArray(single))


@pytest.mark.parametrize("extension", ["npy", "tif"])
def test_a_range_of_bytes_may_cross_from_one_layer_to_the_next(daemon, extension):
    target = url(f"/v1/heightmap.{extension}", layer="moisture,slope", width=1500, height=900)
    plane = 4 * 1500 * 900
    spans = (0, 200), (plane - 9000, plane + 9000), (plane + 1, 2 * plane)
    parts = [daemon.get(target, {"Range": f"bytes={a}-{b - 1}"}).body for a, b in spans]
    whole = daemon.get(target).ok().body
    assert parts == [whole[a:b] for a, b in spans]


def test_gdal_reads_the_end_of_a_tiff_past_four_gibibytes(daemon):
    window = dict(algorithm="island", layer=",".join(SEVERAL), x=0, y=0, spacing=2, width=16385)
    size = daemon.request("HEAD", url("/v1/heightmap.tif", **window)).ok().headers["Content-Length"]
    assert int(size) > 2**32
    address = f"/vsicurl/{daemon.base}{url('/v1/heightmap.tif', **window)}"
    found = subprocess.run(
        ["gdallocationinfo", "-valonly", address, "16000", "16384"], capture_output=True, check=True
    )
    (point,) = daemon.get("/v1/point", **{**window, "x": 32000, "y": 32768}).json()["points"]
    assert found.stderr == b""
    assert list(map(np.float32, found.stdout.split())) == [point[layer] for layer in SEVERAL]


def test_each_layer_has_its_own_fit_and_the_manifest_replays(daemon):
    entry = dict(ISLAND, path="/v1/heightmap.npy", layer=SEVERAL, width=50, range="fit")
    with zipfile.ZipFile(io.BytesIO(daemon.post("/v1/batch.zip", {"requests": [entry]}).body)) as z:
        (listed,) = json.loads(z.read("manifest.json"))["files"]
        body = z.read(listed["name"])
    assert listed["parameters"]["layer"] == SEVERAL
    assert listed["range"] == [[band.min(), band.max()] for band in np.load(io.BytesIO(body))]
    assert daemon.post(listed["path"], listed["parameters"]).ok().body == body


def test_a_list_is_read_as_people_write_it_and_its_order_counts(daemon):
    def tag(layer):
        return daemon.post("/v1/tiles/0/0/0.npy", {"layer": layer}).ok().headers["ETag"]

    same = "slope,moisture", " Slope , MOISTURE", ["slope", "moisture"], '["slope","moisture"]'
    assert len(set(map(tag, same))) == 1 and tag("slope") == tag(["slope"])
    assert len({tag("slope,moisture"), tag("moisture,slope"), tag("slope")}) == 3


@pytest.mark.parametrize(
    "target, parameter, hint",
    [
        ("r16?layer=elevation,slope", "layer", ".npy or .tif"),
        ("png?layer=elevation,slope", "layer", ".npy or .tif"),
        ("npy?layer=slope,slope", "layer", "twice"),
        ("npy?layer=slope,", "layer", "layer[1]"),
        ("npy?layer=slope,hieght", "layer", "elevation"),
        ("npy?layer=[]", "layer", "elevation,slope"),
        ("npy?layer=slope,flow", "layer", "island"),
        ("npy?layer=slope,moisture&range=0,1", "range", "several"),
    ],
)
def test_bad_lists_are_refused_by_name(daemon, target, parameter, hint):
    assert hint in daemon.get(f"/v1/heightmap.{target}").problem(400, parameter)


@pytest.mark.parametrize("sea", ["floor", "flat"])
def test_points_have_the_layers_of_a_window(daemon, sea):
    world = dict(algorithm="island", seed=3, spacing=256, layer=SEVERAL, sea=sea)
    window = np.load(io.BytesIO(daemon.post("/v1/heightmap.npy", dict(world, width=256)).body))
    places = [(i, 255 - i) for i in range(0, 256, 15)]
    reply = daemon.post("/v1/point", dict(world, points=[[256 * i, 256 * j] for i, j in places]))
    assert [[point[layer] for layer in SEVERAL] for point in reply.ok().json()["points"]] == [
        window[:, j, i].tolist() for i, j in places
    ]


@pytest.mark.parametrize("center", ["mountains", "coast", "1200.5,-7"])
def test_a_point_at_a_centre_is_the_middle_of_that_window(daemon, center):
    place = dict(seed=5, center=center, spacing=2, layer="slope")
    (point,) = daemon.get("/v1/point", **place).ok().json()["points"]
    middle = daemon.get("/v1/heightmap.f32", width=1, **place)
    assert point["slope"] == middle.samples()[0, 0] and "elevation" in point
    assert [point["x"], point["y"]] == pytest.approx(
        [float(middle.headers[f"X-Terrain-{axis}"]) for axis in "XY"], abs=0.01
    )


def test_a_list_of_points_wins_over_a_centre(daemon):
    (point,) = daemon.get("/v1/point", points="[[1,2]]", center="coast").ok().json()["points"]
    assert (point["x"], point["y"]) == (1, 2)


@pytest.mark.parametrize("layer", ["elevation", "flow", "moisture"])
@pytest.mark.parametrize("spacing", [0.05, 4.7])
def test_the_largest_eroded_window_is_within_the_default_work(daemon, layer, spacing):
    window = dict(algorithm="continents", layer=layer, spacing=spacing, width=16385)
    daemon.request("HEAD", url("/v1/heightmap.f32", **window)).ok()


@pytest.mark.parametrize("name", ["island", "continents", "region"])
def test_a_small_window_of_flow_is_part_of_a_large_one(daemon, name):
    """The two start from different levels of the pyramid."""
    peak = daemon.get("/v1/point", algorithm=name, center="mountains").json()["points"][0]
    for spacing in 0.7, 9:
        window = dict(algorithm=name, layer="flow", x=peak["x"], y=peak["y"], spacing=spacing)
        whole = daemon.heights(width=900, **window)
        for width in 20, 300:
            assert np.array_equal(daemon.heights(width=width, **window), whole[:width, :width])


@pytest.mark.parametrize("path", ["/v1/heightmap.png", "/v1/tiles/0/0/0.png"])
def test_flow_does_not_rescale_the_layers_beside_it(daemon, path):
    asked = dict(algorithm="continents", encoding="rgba", layer="moisture,flow")
    assert "alone" in daemon.get(path, **asked).problem(parameter="range")
