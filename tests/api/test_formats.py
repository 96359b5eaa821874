"""Every data format, read by decoders that are not ours."""

import io
import json
import os
import struct
import subprocess

import numpy as np
import pytest
from osgeo import gdal

from harness import tile_window

gdal.UseExceptions()
WINDOW = dict(seed="formats", x=1000, y=-300, spacing=25, width=301, height=77)


def terrarium(pixels):
    return pixels @ [256, 1, 1 / 256] - 32768


def mapbox(pixels):
    return pixels @ [65536, 256, 1] / 10 - 10000


def chunk_names(png):
    at = 8
    while at < len(png):
        size, name = struct.unpack_from(">I4s", png, at)
        yield name
        at += size + 12


def open_tif(body, folder):
    (folder / "map.tif").write_bytes(body)
    return gdal.Open(str(folder / "map.tif"))


@pytest.mark.parametrize(
    "size", [{}, dict(width=1, height=1), dict(width=3000, height=1800)], ids=str
)
def test_all_formats_hold_the_same_ground(daemon, tmp_path, size):
    def get(extension, **more):
        return daemon.get(f"/v1/heightmap.{extension}", **{**WINDOW, **size}, **more).ok()

    metres, levels = get("f32").samples(), get("r16").samples("<u2")
    assert get("raw").body == get("r16").body
    assert np.array_equal(get("png").pixels(), levels)
    assert np.array_equal(np.load(io.BytesIO(get("npy").body)), metres)
    assert np.array_equal(open_tif(get("tif").body, tmp_path).ReadAsArray(), metres)
    assert np.abs(terrarium(get("png", encoding="terrarium").pixels()) - metres).max() <= 1 / 512
    assert np.abs(mapbox(get("png", encoding="mapbox").pixels()) - metres).max() <= 0.0500001


def test_r16_is_little_endian(daemon):
    height = float(daemon.heights(width=1, spacing=1)[0, 0])
    reply = daemon.get(
        "/v1/heightmap", width=1, spacing=1, range=f"{height - 0x1234},{height - 0x1234 + 65535}"
    )
    assert reply.body == b"\x34\x12"


@pytest.mark.parametrize("encoding", ["gray16", "terrarium", "mapbox"])
def test_a_data_png_has_no_colour_chunks(daemon, encoding):
    reply = daemon.get("/v1/tiles/0/0/0.png", encoding=encoding).ok()
    assert set(chunk_names(reply.body)) == {b"IHDR", b"IDAT", b"IEND"}
    assert reply.image().mode == ("I" if encoding == "gray16" else "RGB")


@pytest.mark.parametrize("encoding, pixel", [("terrarium", [128, 0, 0]), ("mapbox", [1, 134, 160])])
def test_an_all_sea_tile_is_a_full_tile_at_sea_level(daemon, encoding, pixel):
    sea = daemon.picture(3, 0, 0, encoding=encoding, sea="flat", max_elevation=-5)
    assert sea.shape == (256, 256, 3) and (sea == pixel).all()


def test_an_encoding_too_narrow_for_the_world_is_refused(daemon):
    deep = dict(encoding="mapbox", min_elevation=-11000)
    assert "-10000" in daemon.get("/v1/tiles/0/0/0.png", **deep).problem(400, "encoding")
    daemon.get("/v1/tiles/0/0/0.png", sea="flat", **deep).ok()


def test_flip_puts_the_south_first(daemon):
    tall = dict(width=1100, height=1500)
    assert np.array_equal(daemon.heights(flip="true", **tall), daemon.heights(**tall)[::-1])


def test_a_flat_sea_raises_only_the_sea(daemon):
    floor = daemon.heights(width=99)
    assert floor.min() < 0 and np.array_equal(daemon.heights(width=99, sea="flat"), floor.clip(0))


@pytest.mark.parametrize("sea", ["floor", "flat"])
def test_fit_spans_exactly_the_window(daemon, sea):
    reply = daemon.get("/v1/heightmap", width=2500, range="fit", sea=sea)
    metres, levels = daemon.heights(width=2500, sea=sea), reply.samples("<u2")
    assert [float(reply.headers[f"X-Terrain-{end}"]) for end in ("Min", "Max")] == [
        metres.min(),
        metres.max(),
    ]
    assert (levels.min(), levels.max()) == (0, 65535)


def test_fit_of_level_ground_is_all_zero(daemon):
    reply = daemon.get("/v1/heightmap", width=9, range="fit", sea="flat", max_elevation=-5)
    assert not reply.samples("<u2").any()


def test_a_given_range_clamps_levels_but_not_floats(daemon):
    metres = daemon.heights(width=99, range="0,1000")
    levels = daemon.get("/v1/heightmap", width=99, range="0,1000").samples("<u2")
    assert metres.min() < 0 and metres.max() > 1000
    assert np.array_equal(levels, np.floor(metres.astype(float).clip(0, 1000) * 65.535 + 0.5))


def test_tiles_refuse_fit(daemon):
    assert "world" in daemon.get("/v1/tiles/0/0/0.r16", range="fit").problem(400, "range")


def test_a_point_has_one_level_in_any_window(daemon):
    tile = daemon.get("/v1/tiles/4/3/3.r16").samples("<u2")
    wider = daemon.get("/v1/heightmap", **tile_window(65536, 4, 2, 2, 2)).samples("<u2")
    assert np.array_equal(tile, wider[256:, 256:])


@pytest.mark.parametrize("flip", [False, True])
def test_a_geotiff_lies_north_up_where_its_tile_does(daemon, tmp_path, flip):
    tif = open_tif(daemon.get("/v1/tiles/2/1/0.tif", flip=flip).ok().body, tmp_path)
    assert tif.GetGeoTransform() == (-16384, 64, 0, 32768, 0, -64)
    assert np.array_equal(tif.ReadAsArray(), daemon.tile(2, 1, 0))
    assert tif.GetSpatialRef().GetAuthorityCode(None) == "3857"


def test_flip_changes_nothing_in_a_grid_of_geotiffs(daemon):
    grid = dict(path="/v1/heightmap.tif", name="map", width=9, spacing=64, columns=2, rows=3)
    plain, flipped = (
        daemon.post("/v1/batch", {"requests": [{**grid, "flip": flip}]}).ok()
        for flip in (False, True)
    )
    assert (flipped.body, flipped.headers["ETag"]) == (plain.body, plain.headers["ETag"])


def test_gdal_reads_one_pixel_of_the_largest_geotiff_over_http(daemon):
    address = f"/vsicurl/{daemon.base}/v1/heightmap.tif?width=16385&seed=gdal"
    before = daemon.metric("samples_total")
    gdal_run = subprocess.run(
        [
            "gdallocationinfo",
            "-valonly",
            "-geoloc",
            address,
            str(40000 - 32768),
            str(32768 - 60000),
        ],
        capture_output=True,
        text=True,
        check=True,
        env={"PATH": os.environ["PATH"]},
    )
    assert gdal_run.stderr == ""
    assert daemon.metric("samples_total") - before < 16385 * 16
    expected = daemon.heights(seed="gdal", x=40000, y=60000, spacing=4, width=1)[0, 0]
    assert np.float32(gdal_run.stdout) == expected


def test_a_tile_pixel_equals_the_point_at_its_centre(daemon):
    tile = daemon.tile(5, 7, -3).astype(float)
    x, y = (7 * 256 + 100.5) * 8, (-3 * 256 + 9.5) * 8
    (point,) = daemon.get("/v1/point", x=x, y=y, spacing=8).ok().json()["points"]
    assert (point["x"], point["y"], point["elevation"]) == (x, y, tile[9, 100])
    normal = np.array([tile[9, 99] - tile[9, 101], tile[8, 100] - tile[10, 100], 16])
    assert point["normal"] == pytest.approx(normal / np.linalg.norm(normal))


@pytest.mark.parametrize("size", [dict(width=9), {}])
def test_a_point_takes_its_spacing_from_a_heightmaps_span(daemon, size):
    window = dict(x=4096, y=8192, span=32768, height=1, **size)
    (point,) = daemon.get("/v1/point", **window).ok().json()["points"]
    assert point["elevation"] == daemon.heights(**window)[0, 0]


def test_many_points_come_back_in_order(daemon):
    heights = daemon.heights(spacing=1, width=64)
    places = [[i % 64, i // 64] for i in range(4096)]
    reply = daemon.post("/v1/point", {"points": places}).ok()
    assert [point["elevation"] for point in reply.json()["points"]] == heights.ravel().tolist()
    assert int(reply.headers["Content-Length"]) == len(reply.body)
    assert (
        daemon.get("/v1/point", points="[[1,2],[3,4]]").ok().body
        == daemon.post("/v1/point", {"points": [[1, 2], ["3", 4.0]]}).body
    )


@pytest.mark.parametrize(
    "body, parameter, hint",
    [
        ({}, "x", "both"),
        ({"x": 1}, "y", "both"),
        ({"points": []}, "points", "1 to 4096"),
        ({"points": [[0, 0]] * 4097}, "points", "4096"),
        ({"points": [[0, 0], [0, 2e12]]}, "points", "points[1]"),
        ({"points": [[0, 0]], "x": 1}, "points", "not both"),
        ({"x": 1, "y": 1, "layer": "flow"}, "layer", "island, continents or region"),
        ({"points": [1, 2]}, "points", "[[0,0],"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_points(daemon, body, parameter, hint):
    assert hint in daemon.post("/v1/point", body).problem(400, parameter)


@pytest.mark.parametrize(
    "path,parameters",
    [
        ("/v1/heightmap.tif", dict(center="coast", span=900, width=33, range="fit", seed="山<&>")),
        ("/v1/tiles/3/-2/5@2x.tif", dict(size=257, layer="elevation,flow", preset="level")),
    ],
)
def test_a_geotiff_names_its_bands_and_holds_its_request(daemon, tmp_path, path, parameters):
    (tmp_path / "a.tif").write_bytes(daemon.get(path, **parameters).ok().body)
    tif = gdal.Open(str(tmp_path / "a.tif"))
    bands = [tif.GetRasterBand(n + 1) for n in range(tif.RasterCount)]
    named = [(band.GetDescription(), band.GetUnitType()) for band in bands]
    assert named == [("elevation", "m"), ("flow", "km²")][: 2 if "layer" in parameters else 1]
    request = json.loads(tif.GetMetadataItem("TIFFTAG_IMAGEDESCRIPTION"))
    again = daemon.post(request["path"], request["parameters"])
    assert again.ok().body == (tmp_path / "a.tif").read_bytes()
