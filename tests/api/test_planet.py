"""`continents` as a planet: it joins round the globe, has a climate, and has places to find."""

import math

import numpy as np
import pytest
from scipy import ndimage

from harness import catalog
from places import classes_of, extent_of, landmark, layers

EXTENT = extent_of("continents")
PLANET = dict(algorithm="continents", seed="globe")
# Each row of tile 0/0/0 at 512 pixels, in degrees north.
LATITUDES = np.degrees(np.arctan(np.sinh(np.pi * (1 - (np.arange(512) + 0.5) / 256))))


def whole(daemon, layer="elevation", **world):
    return daemon.tile(0, 0, 0, size=512, layer=layer, **{**PLANET, **world})


def land_on_the_date_line(daemon, zoom):
    rows = np.flatnonzero(ndimage.binary_erosion(whole(daemon)[:, 0] > 0, iterations=3))
    return int((rows[len(rows) // 2] + 0.5) / 512 * 2**zoom)


@pytest.mark.parametrize("zoom", [0, 6, 14, 23])
def test_it_repeats_from_west_to_east(daemon, zoom):
    y, names = land_on_the_date_line(daemon, zoom), "elevation,water,flow,moisture,landscape,biome"
    first, *others = (
        daemon.get(f"/v1/tiles/{zoom}/{turns * 2**zoom}/{y}.npy", layer=names, **PLANET).ok().body
        for turns in (0, 1, -3)
    )
    assert others == [first, first]


@pytest.mark.parametrize("zoom", [2, 6, 12])
def test_land_crosses_the_date_line_with_no_seam(daemon, zoom):
    y = land_on_the_date_line(daemon, zoom)
    both = np.hstack([daemon.tile(zoom, x, y, **PLANET) for x in (2**zoom - 1, 0)])
    steps = np.abs(np.diff(both)).mean(axis=0)
    assert (both[:, 255:257] > 0).any() and steps[255] < 1.5 * steps[235:275].mean()


@pytest.mark.survey
def test_land_is_as_coarse_near_the_poles_as_on_the_equator(daemon):
    """On the map, that means wider by 1 over the cosine of the latitude."""

    def coasts_to_a_row(low, high):
        rows = (low < np.abs(LATITUDES)) & (np.abs(LATITUDES) < high)
        lands = [ndimage.gaussian_filter(whole(daemon, seed=seed), 3) > 0 for seed in range(6)]
        return np.mean([np.diff(land[rows]).sum(axis=1) for land in lands])

    assert coasts_to_a_row(65, 75) < 0.7 * coasts_to_a_row(0, 15)


@pytest.mark.survey
def test_heights_and_basins_are_like_the_earths(daemon):
    worlds = [dict(seed=f"like {n}") for n in range(8)]
    heights = np.array([whole(daemon, **world) for world in worlds])
    basins = [whole(daemon, "flow", **world).max() / 1e6 for world in worlds]
    quantiles = np.quantile(heights[heights > 0], [0.1, 0.25, 0.5, 0.75, 0.9, 0.99])
    print(f"\nquantiles {quantiles.round()} m; largest basins {np.round(basins, 1)} million km²")
    assert np.abs(np.log(quantiles / [75, 172, 398, 873, 1543, 4805])).max() < math.log(1.7)
    assert np.median(basins) < 11 and heights.min() < -5000


def test_the_climate_follows_latitude_and_height(daemon):
    heights, temperature, biome = (whole(daemon, n) for n in ("elevation", "temperature", "biome"))
    names = np.array(classes_of("biome"))[biome.astype(int)]
    by_the_sea = (temperature + 0.0065 * heights.clip(0)).mean(axis=1)
    assert np.interp([0, 45, 75], LATITUDES[255::-1], by_the_sea[255::-1]) == pytest.approx(
        [27, 12, -14], abs=2
    )
    assert set(names.ravel()) == set(classes_of("biome"))
    assert (names[np.abs(LATITUDES) > 78] == "ice").all()
    assert "tropical_rainforest" not in names[np.abs(LATITUDES) > 38]
    surface = whole(daemon, sea="flat")
    assert set(names[surface == 0]) == {"ocean", "ice"} and surface[names == "ocean"].max() < 0.02


@pytest.mark.survey
def test_deserts_lie_beside_the_tropics(daemon):
    moisture = np.array(
        [
            np.where(whole(daemon, seed=seed) > 0, whole(daemon, "moisture", seed=seed), np.nan)
            for seed in range(3)
        ]
    )
    equator, tropics = (np.abs(np.abs(LATITUDES) - middle) < 5 for middle in (0, 24))
    assert np.nanmean(moisture[:, equator]) > 1.5 * np.nanmean(moisture[:, tropics])


@pytest.mark.parametrize("algorithm", catalog()["algorithms"])
def test_every_algorithm_has_a_climate(daemon, algorithm):
    window = dict(algorithm=algorithm, center="mountains", span=20000, width=100)
    heights, temperature, biome = layers(daemon, "elevation,temperature,biome", **window)
    assert np.corrcoef(heights.clip(0).ravel(), temperature.ravel())[0, 1] < -0.99
    assert np.array_equal(biome, biome.round()) and len(np.unique(biome)) > 1
    assert np.array_equal(layers(daemon, "biome", sea="floor", **window) > 1, biome > 1)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.survey
def test_the_mountains_have_trees_as_well_as_snow(daemon, seed):
    biome, temperature = layers(
        daemon,
        "biome,temperature",
        algorithm="continents",
        seed=seed,
        center="mountains",
        span=40000,
    )
    names = np.array(classes_of("biome"))[biome.astype(int)]
    assert (
        temperature.min() < -3
        and np.isin(names, ["taiga", "temperate_forest", "temperate_rainforest"]).mean() > 0.2
    )


@pytest.mark.parametrize("algorithm", ["perlin", "island", "continents"])
@pytest.mark.survey
def test_nth_samples_the_land(daemon, algorithm):
    world = dict(algorithm=algorithm, seed="nth")
    places = [landmark(daemon, "land", nth=nth, **world) for nth in (*range(1, 30), 2000, 10**6)]
    points = daemon.post("/v1/point", dict(world, points=places, sea="flat")).ok().json()["points"]
    assert len(set(map(tuple, places))) == len(places)
    assert all(point["elevation"] > 0 for point in points)
    assert np.ptp(places, axis=0).min() > extent_of(algorithm) / 3
    assert landmark(daemon, "land", **world) == places[0]


@pytest.mark.parametrize("kind", ["mountains", "coast", "plains", "lake", "river", "mouth"])
@pytest.mark.survey
def test_nth_gives_another_place(daemon, kind):
    assert len({tuple(landmark(daemon, kind, nth=nth, **PLANET)) for nth in range(1, 6)}) >= 4


def test_a_batch_keeps_its_places_apart(daemon):
    entries = [dict(path="/v1/heightmap.f32", name=f"{nth}", nth=nth) for nth in (1, 2)]
    reply = daemon.post(
        "/v1/batch.tar", dict(defaults=dict(center="land", width=9), requests=entries)
    )
    first, second = (
        daemon.get("/v1/heightmap.f32", center="land", width=9, nth=n).body for n in (1, 2)
    )
    assert first != second and first in reply.ok().body and second in reply.body


def test_lnglat_is_center_as_a_web_map_counts_it(daemon):
    north = math.asinh(math.tan(math.radians(48.85))) / (2 * math.pi)
    window = dict(PLANET, spacing=100, width=20)
    by_metres = daemon.heights(
        center=f"{(0.5 - 12.5 / 360) * EXTENT},{(0.5 - north) * EXTENT}", **window
    )
    assert np.array_equal(daemon.heights(lnglat="-12.5,48.85", **window), by_metres)
    point = daemon.post("/v1/point", dict(lnglat=[90, 0], extent=1000)).ok().json()
    assert point == daemon.get("/v1/point", x=750, y=500, extent=1000).json()


@pytest.mark.parametrize(
    "query, blamed, hint",
    [
        (dict(lnglat="35.7,139.7"), "lnglat", "longitude first"),
        (dict(lnglat="1,2", center="3,4"), "lnglat", "not both"),
        (dict(lnglat="1,2", x=3), "lnglat", "not both"),
        (dict(nth=2), "nth", "center=mountains"),
        (dict(center="dunes"), "center", "continents"),
        (dict(center="dunes", algorithm="continents", landscape="hills"), "center", "landscape"),
        (dict(layer="landscape"), "layer", "continents"),
    ],
)
def test_a_place_that_makes_no_sense_is_refused(daemon, query, blamed, hint):
    assert hint in daemon.get("/v1/heightmap", width=9, **query).problem(400, blamed)


@pytest.mark.parametrize("preset, least, most", [("archipelago", 0, 0.1), ("pangaea", 0.85, 1)])
def test_presets_are_true_to_their_names(daemon, preset, least, most):
    is_land = daemon.tile(0, 0, 0, size=512, preset=preset) > 0
    areas = np.cos(np.radians(LATITUDES))[:, None] ** 2 * is_land
    is_land, areas = (np.roll(a, -is_land.sum(axis=0).argmin(), axis=1) for a in (is_land, areas))
    sizes = np.bincount(ndimage.label(is_land)[0][is_land], areas[is_land])
    assert least < sizes.max() / sizes.sum() <= most


def test_a_small_island_is_as_steep_as_a_large_one(daemon):
    small, usual = (daemon.tile(1, 0, 0, algorithm="island", extent=e) for e in (8192, 65536))
    assert np.allclose(8 * small, usual, atol=60)
    assert daemon.tile(0, 0, 0, algorithm="island", extent=8192, max_elevation=2600).max() > 1000
