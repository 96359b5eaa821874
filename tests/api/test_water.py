"""The water of `continents` and `island`: it drains, lies level, and is what the layers say.

The seeds here are not the ones that the constants were tuned on. Run with -s to see the figures.
"""

import random

import numpy as np
import pytest
from scipy import ndimage

import hydrology
from harness import catalog
from places import extent_of, has_hollows, landmark, layers

BOTH = pytest.mark.parametrize("algorithm", ["continents", "island"])


def anywhere_on_land(daemon, chance, **world):
    row, column = chance.choice(np.argwhere(daemon.tile(0, 0, 0, **world) > 0).tolist())
    return [(n + chance.random()) * extent_of(world["algorithm"]) / 256 for n in (column, row)]


@BOTH
@pytest.mark.survey
def test_every_window_drains_to_the_open_sea(daemon, algorithm):
    chance, coarsest = random.Random(algorithm), extent_of(algorithm) / 64
    for index in range(120):
        world = dict(algorithm=algorithm, seed=f"drains {index % 4}")
        kind = chance.choice(["lake", "river", "mouth", "coast", "mountains", None, None])
        at = landmark(daemon, kind, **world) if kind else anywhere_on_land(daemon, chance, **world)
        spacing = coarsest * (0.01 / coarsest) ** chance.random()
        surface, kinds = layers(
            daemon, "elevation,landscape", at, spacing=spacing, width=120, **world
        )
        for fault in hydrology.pits, hydrology.closed_hollows, hydrology.ponds:
            assert not fault(surface)[~has_hollows(kinds)].any(), (
                fault.__name__,
                at,
                spacing,
                world,
            )


@BOTH
@pytest.mark.parametrize("across", [63, 40, 17])
def test_a_window_too_coarse_for_rivers_has_no_pits(daemon, algorithm, across):
    spacing = extent_of(algorithm) / across
    surface = layers(daemon, "elevation", algorithm=algorithm, spacing=spacing, width=200)
    assert (surface > 0).mean() > 0.05 and not hydrology.pits(surface).any()


@pytest.mark.parametrize("algorithm", catalog()["algorithms"])
def test_the_surface_is_the_ground_plus_the_water(daemon, algorithm):
    window = dict(algorithm=algorithm, seed="sum", width=300)
    ground, water = layers(daemon, "elevation,water", sea="floor", **window)
    surface, same_water = layers(daemon, "elevation,water", **window)
    assert np.array_equal(water, same_water) and water.min() == 0 < water.max()
    assert np.allclose(ground + water, surface, atol=1e-3)
    assert np.array_equal(layers(daemon, "water", **window), water)


@BOTH
@pytest.mark.parametrize("seed", ["mouth 1", "mouth 2", "mouth 3"])
@pytest.mark.survey
def test_the_largest_river_is_wet_all_the_way_into_the_sea(daemon, algorithm, seed):
    world = dict(algorithm=algorithm, seed=seed)
    at = landmark(daemon, "mouth", **world)
    for zoom in range(2, 13 if algorithm == "continents" else 7):
        spacing = extent_of(algorithm) / 256 / 2**zoom
        surface, water, flow = layers(
            daemon, "elevation,water,flow", at, spacing=spacing, width=200, **world
        )
        bodies, _ = ndimage.label(water > 0, np.ones((3, 3)))
        near = np.s_[50:150, 50:150]  # farther out, another river may leave the window
        course = bodies[near][flow[near] > flow[near].max() / 2]
        assert np.isin(course[course > 0], bodies[surface == 0]).all(), zoom
        assert (course > 0).mean() > 0.7
        assert not hydrology.ponds(surface).any()


def cross_section(daemon, kind, spacing, **world):
    at = landmark(daemon, kind, **world)
    surface, water, flow = layers(
        daemon, "elevation,water,flow", at, spacing=spacing, width=400, **world
    )
    bodies, _ = ndimage.label((water > 0) & (surface > 0))
    return surface, water, flow, bodies == bodies[200, 200]


@pytest.mark.parametrize("algorithm, spacing", [("continents", 25), ("island", 3)])
@pytest.mark.parametrize("seed", ["bed 1", "bed 2", "bed 3"])
def test_a_river_lies_level_in_its_bed(daemon, algorithm, spacing, seed):
    surface, water, flow, river = cross_section(
        daemon, "river", spacing, algorithm=algorithm, seed=seed
    )
    inside = ndimage.distance_transform_edt(river)
    assert inside.max() > 4 and np.quantile(water[inside > 4], 0.05) > 1.3 * np.median(
        water[inside == 1]
    )
    assert river[flow > flow.max() / 2].mean() > 0.99
    away, nearest = ndimage.distance_transform_edt(flow < flow.max() / 2, return_indices=True)
    broad = (river & (away <= inside[tuple(nearest)]))[50:-50, 50:-50]
    tilt = np.abs(surface - surface[tuple(nearest)])[50:-50, 50:-50][broad]
    print(f"\n{algorithm}: {np.quantile(tilt, [0.5, 0.95])} m from the middle of the river")
    assert np.quantile(tilt, 0.95) < 0.1 * water.max()


@pytest.mark.survey
def test_a_lowland_river_has_a_floodplain_with_an_edge(daemon):
    ratios = []
    for seed in range(4):
        world = dict(algorithm="continents", seed=f"plain {seed}")
        surface, _, _, river = cross_section(daemon, "river", 400, **world)
        away = ndimage.distance_transform_edt(~ndimage.binary_opening(river))
        slope = np.hypot(*np.gradient(surface))
        ratios.append(np.median(slope[(away > 2) & (away < 6)]) / np.median(slope[away > 80]))
    assert np.median(ratios) < 0.15


@BOTH
def test_rivers_follow_the_rain(daemon, algorithm):
    def wet_share(raininess):
        world = dict(algorithm=algorithm, seed="rain", lakes=0, raininess=raininess, width=700)
        surface, water = layers(daemon, "elevation,water", **world)
        return (water[surface > 0] > 0).mean()

    assert wet_share(0.2) < wet_share(1) / 20 and wet_share(1) < wet_share(2)


@BOTH
@pytest.mark.parametrize("seed", ["lake 1", "lake 2", "lake 3"])
def test_a_lake_has_one_level_at_every_zoom_and_a_bed(daemon, algorithm, seed):
    world = dict(algorithm=algorithm, seed=seed)
    at = landmark(daemon, "lake", **world)
    levels, areas = set(), []
    for zoom in range(1, 15):
        spacing = extent_of(algorithm) / 256 / 2**zoom
        surface, water, kinds = layers(
            daemon, "elevation,water,landscape", at, spacing=spacing, width=301, **world
        )
        levels.add(surface[150, 150])
        lake = (surface == surface[150, 150]) & (water > 0)
        assert lake[150, 150] and surface[150, 150] > 0
        if not (lake & hydrology.edge_of(lake.shape)).any():
            areas.append(lake.sum() * spacing**2)
            assert not hydrology.closed_hollows(surface)[~has_hollows(kinds)].any()
            depths = water[lake]
    assert depths.max() > 3 * depths.min()
    assert len(levels) == 1 and areas[-1] == pytest.approx(areas[-2], rel=0.2)


def lake_share(daemon, spacing, **world):
    chance, wet, land = random.Random(1), 0, 0
    for seed in range(6):
        world["seed"] = f"share {seed}"
        places = np.argwhere(daemon.tile(0, 0, 0, **world) > 0).tolist()
        for row, column in chance.sample(places, 150):
            at = [(n + 0.5) * extent_of(world["algorithm"]) / 256 for n in (column, row)]
            surface, water = layers(
                daemon, "elevation,water", at, spacing=spacing, width=48, **world
            )
            wet += hydrology.lakes(surface, water).sum()
            land += (surface > 0).sum()
    return wet / land


@pytest.mark.parametrize("algorithm, spacing", [("continents", 306), ("island", 33)])
def test_lakes_cover_a_few_parts_in_a_hundred(daemon, algorithm, spacing):
    share = lake_share(daemon, spacing, algorithm=algorithm)
    print(f"\n{algorithm}: lakes cover {share:.1%}")
    assert 0.01 < share < 0.03


@BOTH
def test_lakes_sets_how_many(daemon, algorithm):
    world = dict(algorithm=algorithm, seed="how many", width=1025)
    none, usual, many = (
        hydrology.lakes(*layers(daemon, "elevation,water", lakes=lakes, **world)).sum()
        for lakes in (0, 1, 4)
    )
    assert none < usual / 50 and many > 1.5 * usual
    refusal = daemon.get("/v1/heightmap", center="lake", lakes=0, **world)
    assert "lakes" in refusal.problem(parameter="center")


def test_a_world_without_rivers_has_no_such_places(daemon):
    assert "continents" in daemon.get("/v1/heightmap", center="river").problem(parameter="center")


@pytest.mark.parametrize(
    "algorithm, spacing",
    [("continents", 30), ("continents", 153), ("continents", 900), ("island", 45)],
)
@pytest.mark.survey
def test_flow_is_what_routing_on_the_heights_gives(daemon, algorithm, spacing):
    chance, ratios, steps = random.Random(spacing), [], []
    for seed in range(14 if spacing == 30 else 6):  # a small window holds few whole basins
        world = dict(algorithm=algorithm, seed=f"flow {seed}")
        at = anywhere_on_land(daemon, chance, **world)
        world["lakes"] = 1 if algorithm == "continents" else 0.3  # few basins there have none
        surface, water, flow, kinds = layers(
            daemon, "elevation,water,flow,landscape", at, spacing=spacing, width=900, **world
        )
        ways = hydrology.steepest_ways(surface)
        routed = hydrology.accumulate(ways, np.ones(surface.shape)) * spacing**2 / 1e6
        unknown = ndimage.binary_dilation(hydrology.edge_of(surface.shape)) | has_hollows(kinds)
        whole = hydrology.accumulate(ways, unknown | hydrology.lakes(surface, water)) == 0
        chosen = whole & (routed > 20) & (surface > 0)
        ratios += (flow[chosen] / routed[chosen]).tolist()
        chosen = (routed.ravel() > max(400 * spacing**2 / 1e6, 1)) & (surface.ravel()[ways] > 0)
        chosen &= ~has_hollows(kinds).ravel()
        steps += (flow.ravel()[ways] - flow.ravel())[chosen].tolist()
    within, shrinking = np.mean(np.abs(np.array(ratios) - 1) <= 0.25), np.mean(np.array(steps) < 0)
    print(
        f"\n{algorithm} at {spacing} m: {within:.1%} of {len(ratios)}; shrinks on {shrinking:.2%}"
    )
    assert len(ratios) > 300 and within > 0.9 and shrinking < 0.005


def test_flow_is_never_silently_zero(daemon):
    island = dict(algorithm="island", layer="flow")
    assert daemon.heights(width=129, **island).max() > 50
    assert "1024" in daemon.get("/v1/heightmap", width=33, **island).problem(parameter="spacing")
    assert "1024" in daemon.get("/v1/point", spacing=2000, **island).problem(parameter="spacing")
    fitted = daemon.get("/v1/heightmap.r16", center="mountains", spacing=5, width=200, **island)
    assert fitted.samples("<u2").max() == 65535
    assert "range" in daemon.get("/v1/tiles/2/1/1.r16", **island).problem(parameter="range")
    daemon.get("/v1/tiles/2/1/1.r16", range="0,100", **island).ok()


@pytest.mark.parametrize("kind, spacing", [("lake", 40), ("river", 3)])
def test_pictures_show_the_water_of_the_data_with_no_shading(daemon, kind, spacing):
    window = dict(algorithm="island", seed="drawn", center=kind, spacing=spacing, width=200)
    surface, water = layers(daemon, "elevation,water", **window)
    wet = ndimage.binary_erosion((water > 0) & (surface > 0), iterations=2)
    mask, relief, shade = (
        daemon.get("/v1/image", style=style, lift=0, **window).pixels()
        for style in ("landmask", "relief", "hillshade")
    )
    assert wet.sum() > 100 and (mask[wet] == [58, 110, 165]).all()
    far = ndimage.distance_transform_edt(water == 0) > 3
    assert (mask[far] != [58, 110, 165]).any(axis=1).mean() > 0.995
    assert np.median(np.abs(shade[wet] - 181)) <= 2  # the surface's own slope, and not the bed's
    assert np.quantile(relief[wet][:, 2], 0.005) > 185
