"""`continents` and `island`: they drain, hold still, and measure like real ground.

The seeds here are not the ones that the constants were tuned on. Run with -s to see the figures.
"""

import functools
import random

import numpy as np
import pytest
from scipy import ndimage

import realism
from hydrology import pits
from harness import halve
from places import classes_of, extent_of, has_hollows, landmark, landmark_tile

pytestmark = pytest.mark.survey
BOTH = pytest.mark.parametrize("algorithm", ["continents", "island"])


def places(daemon, count, among, **world):
    """Random positions, as shares of the extent, from the pixels of zoom 1 that `among` picks."""
    heights = daemon.tile(0, 0, 0, size=512, **world)
    spots = random.Random(1).sample(np.argwhere(among(heights)).tolist(), count)
    return [((x + 0.5) / 512, (y + 0.5) / 512) for y, x in spots]


def land(heights):
    return heights > 0


def highlands(heights):
    return heights > np.quantile(heights[heights > 0], 0.8)


def shores(heights):
    return land(heights) & ~ndimage.binary_erosion(land(heights))


def tile_at(daemon, zoom, place, **parameters):
    return daemon.tile(zoom, *(int(share * 2**zoom) for share in place), **parameters).astype(
        float
    )


@pytest.mark.parametrize(
    "world, zooms",
    [
        (dict(algorithm="continents"), [*range(16), 18, 23]),
        (dict(algorithm="island"), range(1, 15)),
        (
            dict(algorithm="continents", extent=100000, max_elevation=900, mountains=2),
            range(0, 15, 2),
        ),
    ],
    ids=["continents", "island", "small continents"],
)
def test_no_land_is_lower_than_all_its_neighbours(daemon, world, zooms):
    world = dict(world, seed="drains", sea="flat")
    for among in land, highlands, shores:
        for place in places(daemon, 2, among, **world):
            for zoom in zooms:
                kinds = tile_at(daemon, zoom, place, layer="landscape", **world)
                assert not pits(tile_at(daemon, zoom, place, **world))[~has_hollows(kinds)].any(), (
                    zoom,
                    place,
                )


def trace_river(daemon, zoom, place, **world):
    """Follows the steepest way down, across tiles that are each made alone."""
    tile = functools.cache(lambda x, y, layer: daemon.tile(zoom, x, y, layer=layer, **world))

    def sample(x, y, layer="elevation"):
        return float(tile(x // 256, y // 256, layer)[y % 256, x % 256])

    x, y = (int(share * 256 * 2**zoom) for share in place)
    while (height := sample(x, y)) > 0:
        yield sample(x, y, "flow")
        slope, dx, dy = max(
            ((height - max(sample(x + dx, y + dy), 0)) / np.hypot(dx, dy), dx, dy)
            for dy, dx in realism.NEIGHBOURS
        )
        assert slope > 0, (x, y)
        x, y = x + dx, y + dy


@pytest.mark.parametrize("algorithm, zoom", [("continents", 3), ("continents", 9), ("island", 6)])
def test_rivers_reach_the_sea_and_grow(daemon, algorithm, zoom):
    world = dict(algorithm=algorithm, seed="rivers", sea="flat", lakes=0)
    if algorithm == "continents":
        world["landscape"] = "hills"  # a river may end among dunes
    courses = [
        list(trace_river(daemon, zoom, place, **world))
        for place in places(daemon, 6, highlands, **world)
    ]
    assert max(map(len, courses)) > 2**zoom * 4
    shrinking = sum((np.diff(flows) < 0).sum() for flows in courses)
    steps = sum(map(len, courses))
    print(f"\n{algorithm} zoom {zoom}: flow shrinks on {shrinking} of {steps} steps")
    assert shrinking <= 0.001 * steps  # where one river takes another's water


@BOTH
def test_flow_is_the_area_drained(daemon, algorithm):
    world = dict(algorithm=algorithm, seed="flow", size=256 if algorithm == "continents" else 512)
    heights, flow = (
        daemon.tile(0, 0, 0, layer=layer, sea="flat", **world) for layer in ("elevation", "flow")
    )
    cell_km2 = (extent_of(algorithm) / world["size"] / 1000) ** 2
    assert np.array_equal(flow > 0, land(heights)) and flow[flow > 0].min() == pytest.approx(
        cell_km2
    )
    assert 0.01 < flow.max() / (land(heights).sum() * cell_km2) < 0.8


def test_flow_without_rivers_names_the_algorithms_that_have_them(daemon):
    assert "island, continents or region" in daemon.get("/v1/heightmap", layer="flow").problem(
        400, "layer"
    )


@pytest.mark.parametrize("zoom", [10, 12])
def test_mountains_measure_like_real_terrain(daemon, zoom):
    samples = [
        tile_at(daemon, zoom - 1, place, size=512, **world)
        for world in (
            dict(algorithm="continents", seed=f"real {n}", lakes=0, landscape="mountains")
            for n in range(10)
        )
        for place in places(daemon, 3, highlands, **world)
    ]
    figures = [realism.measure(sample) for sample in samples if land(sample).all()]
    passed = sum(map(realism.passes, figures))
    print(
        f"\nzoom {zoom}: {passed} of {len(figures)} pass;",
        {
            name: np.round(np.quantile([each[name] for each in figures], [0, 1]), 3).tolist()
            for name in realism.GATE
        },
    )
    assert len(figures) >= 24 and passed >= len(figures) * 2 / 3


def test_noise_fails_that_measure(daemon):
    assert not realism.passes(realism.measure(daemon.tile(3, 1, 1, size=512)))


def test_it_holds_still_as_one_zooms(daemon):
    world = dict(algorithm="continents", seed="still")
    drifts, moves = [], []
    for among in land, highlands, shores:
        for place in places(daemon, 3, among, **world):
            for zoom in range(16):
                parent, children = (
                    tile_at(daemon, zoom, place, size=size, **world) for size in (256, 512)
                )
                drifts.append(abs(children.mean() - parent.mean()) / np.ptp(parent))
                parent, children = (
                    tile_at(daemon, zoom, place, size=size, sea="flat", **world)
                    for size in (256, 512)
                )
                changed = np.abs(halve(1.0 * land(children)) - land(parent)) > 0.5
                away = sum(map(ndimage.distance_transform_edt, (land(parent), ~land(parent))))
                moves += away[2:-2, 2:-2][changed[2:-2, 2:-2]].tolist()
    print(
        f"\ndrift: median {np.median(drifts):.2%}, most {max(drifts):.2%};",
        f"coast pixels that change: {np.mean(np.array(moves) < 1.5):.1%} beside the coast",
    )
    assert max(drifts) < 0.01
    assert np.quantile(moves, 0.95) < 1.5


@pytest.mark.parametrize("landscape", classes_of("landscape"))
def test_no_landscape_swells_or_sinks_as_one_zooms(daemon, landscape):
    world = dict(algorithm="continents", seed="swells", landscape=landscape)
    spots = places(daemon, 10, land, **world)

    def drift(zoom, place):
        parent, children = (tile_at(daemon, zoom, place, size=n, **world) for n in (256, 512))
        return (children.mean() - parent.mean()) / np.ptp(parent)

    drifts = np.array([[drift(zoom, place) for place in spots] for zoom in range(3, 11)])
    bias = np.abs(drifts.mean(axis=1)).max()
    print(f"\n{landscape}: drift of {bias:.2%} in the mean, and {np.abs(drifts).max():.2%} at most")
    assert bias < 0.005


@pytest.mark.parametrize("share", [0.1, 0.33, 0.6])
def test_land_is_the_share_that_comes_out(daemon, share):
    assert (
        abs(land(daemon.tile(0, 0, 0, algorithm="continents", land=share)).mean() - share) < 0.025
    )


def test_more_mountains_raise_more_land(daemon):
    high = [
        (daemon.tile(0, 0, 0, size=512, algorithm="continents", mountains=mountains) > 1500).sum()
        for mountains in (0, 1, 2)
    ]
    assert high[0] < high[1] / 10 and high[1] < high[2] / 1.3


@pytest.mark.parametrize("seed", range(30, 38))
@pytest.mark.parametrize("span", [4096, 16384])
def test_the_unity_example_is_mountainous_on_any_seed(daemon, seed, span):
    heights = daemon.heights(
        algorithm="continents", seed=seed, center="mountains", span=span, width=257
    )
    assert heights.min() > 0 and np.ptp(heights) > 600
    assert 0.3 < np.hypot(*np.gradient(heights, span / 256)).mean() < 1


def test_each_square_has_its_own_island_in_open_sea(daemon):
    islands = [
        land(daemon.tile(0, x, y, algorithm="island")) for x, y in ((0, 0), (1, 0), (-7, 99))
    ]
    for island in islands:
        labels, _ = ndimage.label(island)
        assert not island[:8].any() and not island[:, -8:].any()
        assert np.bincount(labels[island]).max() > max(0.8 * island.sum(), 0.2 * island.size)
    assert (islands[0] != islands[1]).mean() > 0.05 and (islands[0] != islands[2]).mean() > 0.05


def test_separate_peaks_stand_on_gentle_plains(daemon):
    heights = daemon.tile(0, 0, 0, algorithm="island", seed="peaks", size=512)
    summits = (heights == ndimage.maximum_filter(heights, 9)) & (heights > 800)
    assert summits.sum() > 15
    assert (np.hypot(*np.gradient(heights, 128))[land(heights)] < 0.1).mean() > 0.3


def test_folds_are_geometry(daemon):
    x, y = landmark(daemon, "mountains", algorithm="island", mountain_folds=0)
    turn = np.linspace(0, 2 * np.pi, 200)
    ring = np.column_stack([x + 500 * np.cos(turn), y + 500 * np.sin(turn)]).tolist()

    def unevenness(folds):
        body = dict(algorithm="island", mountain_folds=folds, spacing=128, points=ring)
        points = daemon.post("/v1/point", body).ok().json()["points"]
        return np.abs(np.diff([point["elevation"] for point in points])).sum()

    assert unevenness(2) > 1.5 * unevenness(0)


@pytest.mark.parametrize("bearing, axis, sign", [(270, 1, 1), (90, 1, -1), (0, 0, 1)])
def test_land_is_drier_downwind(daemon, bearing, axis, sign):
    world = dict(algorithm="island", seed="rain", wind_angle=bearing)
    is_land = land(daemon.tile(0, 0, 0, **world))
    moisture = daemon.tile(0, 0, 0, layer="moisture", **world)[is_land]
    assert sign * np.corrcoef(np.indices(is_land.shape)[axis][is_land], moisture)[0, 1] < -0.25
    assert daemon.tile(0, 0, 0, layer="moisture", raininess=0.5, **world)[is_land].mean() < (
        0.6 * moisture.mean()
    )


@BOTH
def test_the_deepest_zoom_has_no_terraces_or_blur(daemon, algorithm):
    zoom = {"continents": 23, "island": 14}[algorithm]
    at = landmark_tile(daemon, zoom, "mountains", algorithm=algorithm)
    heights = daemon.tile(zoom, *at, algorithm=algorithm).astype(float)
    assert (np.diff(heights) == 0).mean() < 0.05
    assert np.diff(heights, 2).std() > 0.15 * np.abs(np.diff(heights)).mean()


@BOTH
def test_a_small_map_of_a_whole_world_has_a_climate(daemon, algorithm):
    small, fine = (
        daemon.heights(algorithm=algorithm, layer="moisture", width=width) for width in (65, 513)
    )
    assert np.corrcoef(small.ravel(), fine[::8, ::8].ravel())[0, 1] > 0.5


def test_great_rivers_have_broad_floors(daemon):
    world = dict(algorithm="continents", seed="floors")
    flow = daemon.tile(0, 0, 0, layer="flow", **world) * (daemon.tile(0, 0, 0, **world) > 200)
    y, x = np.unravel_index(flow.argmax(), flow.shape)
    heights, flow = (
        daemon.tile(6, x // 4, y // 4, size=512, layer=layer, **world)
        for layer in ("elevation", "flow")
    )
    away = ndimage.distance_transform_edt(flow < flow.max() / 2)
    slope = np.hypot(*np.gradient(heights))
    assert np.median(slope[(away > 1) & (away < 5)]) < np.median(slope[away > 40]) / 3


@BOTH
@pytest.mark.parametrize("zoom", [4, 9])
def test_valleys_are_wetter_than_ridges_and_stay_so_as_one_zooms(daemon, algorithm, zoom):
    world = dict(algorithm=algorithm, seed="damp")
    for place in places(daemon, 3, highlands, **world):
        heights = tile_at(daemon, zoom, place, **world)
        moisture = tile_at(daemon, zoom, place, layer="moisture", **world)
        sunk, wetter = (a - ndimage.gaussian_filter(a, 6) for a in (-heights, moisture))
        assert np.corrcoef(sunk[land(heights)], wetter[land(heights)])[0, 1] > 0.3
        finer = tile_at(daemon, zoom, place, layer="moisture", size=512, **world)
        assert finer.mean() == pytest.approx(moisture.mean(), abs=0.01)


@BOTH
@pytest.mark.parametrize("seed", range(20, 24))
def test_center_mountains_is_a_summit(daemon, algorithm, seed):
    heights = daemon.heights(algorithm=algorithm, seed=seed, center="mountains", span=20, width=41)
    assert heights.max() - heights[20, 20] < 2
