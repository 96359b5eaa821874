"""What is particular to relief, hillshade and normal."""

import functools

import numpy as np
import pytest
from osgeo import gdal
from scipy import ndimage

from harness import halve, stitch, tile_window
from places import extent_of, landmark_tile

pytestmark = pytest.mark.picture
gdal.UseExceptions()
ISLAND = dict(algorithm="island", seed=7, x=0, y=0, width=700)


def relief(daemon, **more):
    return daemon.get("/v1/image", style="relief", **{**ISLAND, "lift": 0, **more}).pixels()


def is_blue(picture):
    return (picture[..., 2] > picture[..., 0] + 50) & (picture[..., 2] > picture[..., 1] + 8)


@pytest.mark.parametrize("angle, altitude, exaggeration", [(315, 45, 1), (100, 20, 3)])
def test_hillshade_is_gdals(daemon, tmp_path, angle, altitude, exaggeration):
    window = dict(seed=7, spacing=20, width=300)
    (tmp_path / "in.tif").write_bytes(daemon.get("/v1/heightmap.tif", **window).body)
    theirs = gdal.DEMProcessing(
        "",
        str(tmp_path / "in.tif"),
        "hillshade",
        format="MEM",
        azimuth=angle,
        altitude=altitude,
        zFactor=exaggeration,
    ).ReadAsArray()
    ours = daemon.get(
        "/v1/image",
        style="hillshade",
        light_angle=angle,
        light_altitude=altitude,
        exaggeration=exaggeration,
        **window,
    ).pixels()
    assert ours.std() > 15 and np.abs(ours - theirs)[1:-1, 1:-1].max() <= 1


def test_normals_are_east_north_and_up(daemon):
    normals = daemon.get("/v1/image", style="normal", spacing=10, width=40).pixels()
    places = [[10 * x, 10 * y] for y in range(40) for x in range(40)]
    points = daemon.post("/v1/point", dict(points=places, spacing=10)).json()["points"]
    expected = 127.5 + 127.5 * np.array([point["normal"] for point in points]) * [1, -1, 1]
    assert np.abs(normals.reshape(-1, 3) - expected).max() <= 1


def test_low_land_has_no_blue_blotches(daemon):
    world = dict(
        algorithm="perlin",
        min_elevation=-3000,
        max_elevation=3000,
        spacing=4,
        center="coast",
        width=600,
    )
    heights = daemon.heights(**world)
    blue = is_blue(daemon.get("/v1/image", style="relief", lift=0, **world).pixels())
    assert not blue[ndimage.binary_erosion(heights > 0, iterations=2)].any()
    assert blue[ndimage.binary_erosion(heights <= 0, iterations=3)].mean() > 0.999


def test_the_sea_darkens_with_depth_and_wet_land_is_greener(daemon):
    picture, heights = relief(daemon), daemon.heights(**ISLAND)
    moisture = daemon.heights(layer="moisture", **ISLAND)
    depths = [picture[(heights < top) & (heights > 2 * top)].mean() for top in (-6, -20, -60, -250)]
    assert all(shallow > deep + 5 for shallow, deep in zip(depths, depths[1:]))
    green, plains = picture[..., 1] - picture[..., 0], (heights > 20) & (heights < 150)
    assert green[plains & (moisture > 0.6)].mean() > green[plains & (moisture < 0.4)].mean() + 20


@pytest.mark.parametrize("angle, axis, sign", [(270, 1, 1), (90, 1, -1), (0, 0, 1)])
def test_slopes_that_face_the_light_are_brighter(daemon, angle, axis, sign):
    heights = daemon.heights(**ISLAND)
    slope = np.gradient(heights, axis=axis)[heights > 300]
    light = relief(daemon, light_angle=angle, outline=0).sum(axis=2)[heights > 300]
    assert sign * np.corrcoef(slope, light)[0, 1] > 0.5


def test_each_strength_acts_where_it_should(daemon):
    heights, usual = daemon.heights(**ISLAND), relief(daemon)
    from_coast = sum(map(ndimage.distance_transform_edt, (heights > 0, heights <= 0)))
    ridges, coasts, grain = (
        (relief(daemon, **{name: 0}) - usual).sum(axis=2)
        for name in ("outline", "outline_coast", "texture")
    )
    assert ridges.min() >= -3 and (ridges > 60).sum() > 500 and heights[ridges > 60].mean() > 500
    assert coasts.min() >= -3 and (coasts > 60).sum() > 2000
    assert np.quantile(from_coast[coasts > 60], 0.99) <= 2
    assert grain[heights > 900].std() > 4 * grain[(heights > 20) & (heights < 100)].std() > 0
    parchment = relief(daemon, biome_colors=0)[from_coast > 3]
    assert (parchment[:, 0] > parchment[:, 2]).mean() > 0.98


@pytest.mark.parametrize("algorithm, zoom", [("island", 3), ("continents", 4), ("continents", 11)])
def test_rivers_are_drawn_where_the_flow_is_and_widen_with_it(daemon, algorithm, zoom):
    world = dict(algorithm=algorithm, seed=7, lakes=0)
    window = tile_window(
        extent_of(algorithm), zoom, *landmark_tile(daemon, zoom, "plains", **world)
    )
    window.update(
        world,
        width=900,
        x=window["x"] - 320 * window["spacing"],
        y=window["y"] - 320 * window["spacing"],
    )
    pixels_drained = daemon.heights(layer="flow", **window) * 1e6 / window["spacing"] ** 2
    inland = ndimage.binary_erosion(daemon.heights(**window) > 0, iterations=4)
    is_wet = daemon.heights(layer="water", **window) > 0  # a desert's washes are not
    water = is_blue(daemon.get("/v1/image", style="relief", lift=0, **window).pixels())
    wetness = ndimage.uniform_filter(1.0 * water, 5)
    small, large = (
        inland & is_wet & (pixels_drained > low) & (pixels_drained < 3 * low)
        for low in (2000, 15000)
    )
    assert (wetness[large] > 0).mean() > 0.95 and wetness[large].mean() > 1.3 * wetness[
        small
    ].mean()
    assert (
        water[inland & ~ndimage.binary_dilation(pixels_drained > 300, iterations=12)].mean() < 0.01
    )


def test_a_great_river_stays_in_place_and_crisp_at_any_zoom(daemon):
    world = dict(algorithm="continents", seed=7)
    flow = daemon.tile(0, 0, 0, layer="flow", **world) * (daemon.tile(0, 0, 0, **world) > 60)
    y, x = np.unravel_index(flow.argmax(), flow.shape)
    extent = extent_of("continents")
    flow = daemon.tile(8, x, y, layer="flow", **world)
    row, column = np.unravel_index(flow.argmax(), flow.shape)
    centre = f"{(x + column / 256) * extent / 256},{(y + row / 256) * extent / 256}"
    coarse, fine = (
        daemon.get(
            "/v1/image",
            style="relief",
            lift=0,
            center=centre,
            width=width,
            spacing=3500 / width,
            **world,
        ).pixels()
        for width in (150, 600)
    )
    water = halve(halve(1.0 * is_blue(fine))) > 0.5
    assert 0.1 < water.mean() < 0.9 and (water != is_blue(coarse)).mean() < 0.04
    river = np.median(fine[is_blue(fine)], axis=0)
    inside = ndimage.binary_erosion(is_blue(fine), iterations=3)
    assert (np.abs(fine[inside] - river).max(axis=1) > 12).mean() < 0.02


@pytest.mark.parametrize("style", ["relief", "outline"])
@pytest.mark.parametrize(
    "algorithm, zoom",
    [
        ("island", 0),
        ("island", 3),
        ("island", 9),
        ("continents", 1),
        ("continents", 7),
        ("continents", 19),
    ],
)
def test_tiles_of_eroded_worlds_equal_one_image(daemon, style, algorithm, zoom):
    look = dict(algorithm=algorithm, seed=7)
    x, y = landmark_tile(daemon, zoom, "mountains", **look)
    look["style"] = style
    image = daemon.get(
        "/v1/image", **tile_window(extent_of(algorithm), zoom, x, y, 2), **look
    ).pixels()
    assert np.abs(stitch(functools.partial(daemon.picture, **look), zoom, x, y) - image).max() <= 1


@pytest.mark.parametrize("algorithm, zoom", [("island", 2), ("continents", 3), ("continents", 10)])
def test_retina_relief_is_the_same_picture(daemon, algorithm, zoom):
    look = dict(algorithm=algorithm, seed=7)
    at = landmark_tile(daemon, zoom, "mountains", **look)
    plain, sharp = (
        daemon.picture(zoom, *at, suffix, style="relief", **look) for suffix in ("", "@2x")
    )
    assert np.abs(halve(halve(halve(sharp))) - halve(halve(plain))).mean() < 10


@pytest.mark.parametrize("view", ["map", "orbit", "camera"])
@pytest.mark.parametrize("low, high", [(0, 1000), (-0.001, 3000), (100, 3000), (-900, -100)])
def test_a_world_with_no_sea_or_no_land_has_its_colours(daemon, view, low, high):
    world = dict(min_elevation=low, max_elevation=high, width=200, view=view)
    picture = daemon.get("/v1/image", style="relief", outline=0, **world).pixels()[110:130, 80:120]
    red, green, blue = np.moveaxis(picture, 2, 0)
    assert is_blue(picture).all() if high < 0 else (green > 60).all() and (green > red - 25).all()
