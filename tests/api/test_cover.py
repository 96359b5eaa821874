"""What covers the ground, and the `natural` style that is coloured from it."""

import numpy as np
import pytest

from harness import halve, stitch, tile_window
from places import ALGORITHMS, extent_of, landmark_tile, layers

COVERS = "rock,scree,soil,sand,grass,forest,snow"
ROCK, SCREE, SOIL, SAND, GRASS, FOREST, SNOW = range(7)
PLANET = dict(algorithm="continents", seed=7)
ISLAND = dict(algorithm="island", seed=7)


def cover_with(daemon, others, **window):
    found = layers(daemon, f"{COVERS},{others}", **{"sea": "floor", "width": 256, **window})
    return found[:7], *found[7:]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("samples_across", [32, 1000, 1e6])
def test_the_shares_sum_to_one(daemon, algorithm, samples_across):
    spacing = max(extent_of(algorithm) / samples_across, 0.02)
    shares = layers(daemon, COVERS, algorithm=algorithm, center="coast", spacing=spacing, width=40)
    assert shares.min() >= 0 and np.allclose(shares.sum(0), 1, atol=1e-6)


@pytest.mark.parametrize("world", [{}, ISLAND])
def test_a_flat_sea_is_no_beach(daemon, world):
    sand, water = layers(daemon, "sand,water", sea="flat", width=129, **world)
    assert (water > 100).mean() > 0.1 and sand[water > 100].max() == 0


@pytest.mark.parametrize(
    "world", [ISLAND, dict(wavelength=3000, min_elevation=0, max_elevation=1500)]
)
def test_rock_is_on_cliffs_and_scree_below_it(daemon, world):
    window = dict(**world, center="mountains", spacing=16)
    shares, slope = cover_with(daemon, "slope", **window)
    assert shares[ROCK][slope > 55].mean() > 0.8 and shares[ROCK][slope < 15].mean() < 0.1
    rock, scree, soil = (np.average(slope, weights=shares[n]) for n in (ROCK, SCREE, SOIL))
    assert rock > scree > soil


def test_climate_decides_what_grows(daemon):
    shares, warmth, wet, water = cover_with(daemon, "temperature,moisture,water", **PLANET)
    for where, cover in (
        (warmth < -18, SNOW),
        ((warmth > 10) & (wet > 0.8), FOREST),
        ((warmth > 10) & (abs(wet - 0.42) < 0.04), GRASS),
    ):
        assert shares[cover][where & (water == 0)].mean() > 0.7
    assert shares[SOIL : SAND + 1].sum(0)[(warmth > 10) & (wet < 0.18) & (water == 0)].mean() > 0.7
    assert not shares[GRASS:][:, water > 1].any() and not shares[SNOW][warmth > 12].any()


def test_slopes_that_face_the_pole_have_more_forest(daemon):
    shares, heights, wet = cover_with(daemon, "elevation,moisture", **ISLAND, width=1024)
    falling_north, between = np.gradient(heights, 64, axis=0), abs(wet - 0.58) < 0.05
    shady, sunny = (shares[FOREST][between & (way * falling_north > 0.2)].mean() for way in (1, -1))
    assert shady > sunny + 0.2


def test_sand_is_on_beaches_dunes_and_bars(daemon):
    shares, heights = cover_with(daemon, "elevation", **ISLAND, center="coast", spacing=8)
    assert shares[SAND][abs(heights) < 0.5].mean() > 0.7 > 0.05 > shares[SAND][heights > 10].mean()
    assert layers(daemon, "sand", **PLANET, center="dunes", spacing=30, width=64).mean() > 0.8
    shares, water = cover_with(daemon, "water", **PLANET, center="river", spacing=30)
    bank = (water == 0) & (np.roll(water, 1, 1) + np.roll(water, -1, 1) > 1)
    assert shares[SAND][bank].mean() > 3 * shares[SAND][water == 0].mean() > 0


@pytest.mark.parametrize("world,zooms", [(PLANET, (9, 12, 16)), (ISLAND, (1, 4, 8)), ({}, (2, 6))])
@pytest.mark.parametrize("nth", [1, 2, 3])
def test_it_holds_still_from_zoom_to_zoom(daemon, world, zooms, nth):
    world = {"algorithm": "perlin", **world}
    for zoom in zooms:
        x, y = landmark_tile(daemon, zoom, "land", nth=nth, **world)
        coarse, fine = (
            layers(
                daemon,
                COVERS,
                **world,
                **tile_window(extent_of(world["algorithm"]), zoom, x, y, size=size),
            )
            for size in (256, 512)
        )
        fine = np.stack([halve(share) for share in fine])
        assert abs(coarse.mean((1, 2)) - fine.mean((1, 2))).max() < 0.06
        assert abs(coarse - fine).sum(0).mean() / 2 < 0.2


def test_the_planet_s_cover_and_colours_wrap(daemon):
    x, y = landmark_tile(daemon, 16, "land", **PLANET)
    for name, parameters in ("f32", dict(layer="grass")), ("png", dict(style="natural")):
        here, around = (
            daemon.get(f"/v1/tiles/16/{n}/{y}.{name}", **PLANET, **parameters)
            for n in (x, x + 2**16)
        )
        values = [
            reply.pixels() / 255 if name == "png" else reply.samples() for reply in (here, around)
        ]
        assert abs(values[0] - values[1]).max() < 0.02


@pytest.mark.parametrize("extension", ["png", "webp"])
def test_rgba_holds_four_layers_over_their_ranges(daemon, extension):
    window, path = dict(**ISLAND, width=100, height=60), f"/v1/heightmap.{extension}"
    values = layers(daemon, "forest,slope,grass,rock", **window, sea="floor")
    four = daemon.get(path, **window, layer="forest,slope,grass,rock", encoding="rgba").pixels()
    assert abs(four - 255 * np.moveaxis(values, 0, 2) / (1, 90, 1, 1)).max() <= 0.501
    for opaque, alpha in ("true", 255), ("false", 0):
        reply = daemon.get(path, **window, layer="forest", encoding="rgba", opaque=opaque)
        assert np.array_equal(reply.image().convert("RGBA"), four * (1, 0, 0, 0) + (0, 0, 0, alpha))
    daemon.get(path, layer=COVERS, encoding="rgba").problem(400, "layer")


@pytest.mark.picture
@pytest.mark.parametrize("light_angle", [290, 45, 170])
def test_long_shadows_join_across_tiles_and_fall_away_from_the_sun(daemon, light_angle):
    look = dict(**ISLAND, style="natural", light_angle=light_angle, light_altitude=12)
    x, y = landmark_tile(daemon, 5, "mountains", **ISLAND)
    tiles = stitch(lambda *tile: daemon.picture(*tile, **look), 5, x, y)
    window = tile_window(65536, 5, x, y, tiles=2)
    assert abs(tiles - daemon.get("/v1/image", **look, **window).pixels()).max() <= 1
    darkening = (daemon.get("/v1/image", **look, **window, shadows=0).pixels() - tiles).mean(2)
    assert darkening.min() >= -1

    heights, hidden = daemon.heights(**ISLAND, **window), np.zeros((512, 512), bool)
    east, south = np.sin(np.radians(light_angle)), -np.cos(np.radians(light_angle))
    padded = np.pad(heights, 200, constant_values=0)
    for step in range(20, 200, 2):
        row, column = 200 + round(step * south), 200 + round(step * east)
        rays = heights + 8 * step * np.tan(np.radians(12))
        hidden |= padded[row : row + 512, column : column + 512] > rays + 60
    southward, eastward = np.gradient(heights, 8)
    faces_sun = eastward * east + southward * south < 0
    assert (hidden & faces_sun).sum() > 500 and (darkening[hidden & faces_sun] > 3).mean() > 0.95


@pytest.mark.picture
def test_bare_colours_follow_the_cover_and_no_light(daemon):
    window = dict(**PLANET, center="mountains", span=600000, width=256)
    colours = daemon.get("/v1/image", **window, style="natural", lit="false").pixels()
    relit = daemon.get("/v1/image", **window, style="natural", lit="false", light_angle=90)
    assert np.array_equal(colours, relit.pixels())
    shares, _ = cover_with(daemon, "water", **window)
    red, green, blue = colours[shares[FOREST] > 0.8].mean(0)
    assert green > max(red, blue) + 10 and colours[shares[SNOW] > 0.95].mean() > 200


@pytest.mark.picture
def test_the_sky_is_brightest_towards_the_sun(daemon):
    view = dict(view="camera", style="natural", width=200, altitude=4000, pitch=25, light_angle=80)
    towards, away = (daemon.get("/v1/image", **view, heading=way).pixels() for way in (80, 260))
    assert towards.mean() > away.mean() + 15 and towards.min(2).max() > 240
