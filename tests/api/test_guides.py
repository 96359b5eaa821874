"""What is drawn is what comes out, and the eroded worlds keep their promises under any guide."""

import hashlib
import itertools
import random

import numpy as np
import pytest
from scipy import ndimage

import hydrology
from harness import Daemon, catalog
from places import classes_of, extent_of, has_hollows
from sketches import (
    LEVEL,
    data_url,
    distance_to,
    png_of,
    polygon_mask,
    post_layers,
    random_guide,
    shape,
    square,
    stroke,
)

ALL = pytest.mark.parametrize("algorithm", ["region", "island", "continents"])
SEEDS = pytest.mark.parametrize("seed", ["drawn 1", "drawn 2", "drawn 3"])
EVERYWHERE = [[0, 0], [1, 0], [1, 1], [0, 1]]
CONTINENT = [[0.2, 0.3], [0.5, 0.2], [0.8, 0.35], [0.6, 0.5], [0.75, 0.75], [0.3, 0.7]]


def on_land(algorithm, seed, *shapes):
    """A world whose middle is all land, with some shapes on that."""
    land = shape(algorithm, "land", [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]], fill=True)
    return dict(algorithm=algorithm, seed=seed, guide=[land, *shapes])


def roundness(mask):
    """The least distance from its middle to its edge, over the most."""
    edge = np.argwhere(mask & ~ndimage.binary_erosion(mask))
    out = np.linalg.norm(edge - np.argwhere(mask).mean(axis=0), axis=1)
    return np.quantile(out, 0.03) / np.quantile(out, 0.97)


@ALL
@SEEDS
@pytest.mark.survey
def test_a_drawn_continent_fills_its_polygon_and_has_a_real_coast(daemon, algorithm, seed):
    guide = [
        shape(algorithm, "sea", EVERYWHERE, fill=True),
        shape(algorithm, "land", CONTINENT, fill=True),
    ]
    land = square(daemon, "elevation", algorithm=algorithm, seed=seed, guide=guide) > 0
    drawn = polygon_mask(CONTINENT)
    overlap = (land & drawn).sum() / (land | drawn).sum()
    print(f"\n{algorithm}: overlap {overlap:.1%}")
    coast, sides = ((mask ^ ndimage.binary_erosion(mask)).sum() for mask in (land, drawn))
    assert overlap > 0.85 and coast > 1.05 * sides


@ALL
@pytest.mark.parametrize("kind", ["mountains", "alpine", "hills", "canyons", "basins", "volcanoes"])
@pytest.mark.survey
def test_summits_come_near_their_height(daemon, algorithm, kind):
    chance = random.Random(kind + algorithm)
    for _ in range(2):
        points, radius = np.array(stroke(chance, 4)) / 3 + 1 / 3, chance.uniform(0.04, 0.1)
        height = (
            chance.uniform(0.3, 1) * {"region": 1000, "island": 2400, "continents": 6000}[algorithm]
        )
        world = on_land(
            algorithm, chance.random(), shape(algorithm, kind, points, radius, height=height)
        )
        world["seed"] = str(world["seed"])
        heights, kinds = square(daemon, "elevation,landscape", **world)
        inside = distance_to(points) < 0.55 * radius
        assert (kinds[inside] == classes_of("landscape").index(kind)).mean() > 0.85
        y, x = np.unravel_index(
            (heights * (distance_to(points) < 0.65 * radius)).argmax(), heights.shape
        )
        spacing, summit = extent_of(algorithm) / 512, heights[y, x]
        centre = (np.array([x, y]) + 0.5) * spacing
        while spacing > 30:
            close = post_layers(
                daemon,
                "elevation",
                center=centre.tolist(),
                spacing=(spacing := spacing / 8),
                width=65,
                **world,
            )
            centre += (np.array(np.unravel_index(close.argmax(), close.shape))[::-1] - 32) * spacing
            summit = close.max()
        print(f"\n{algorithm} {kind}: {summit / height:.2f} of its height")
        assert summit == pytest.approx(height, rel=0.15)


@ALL
@SEEDS
@pytest.mark.parametrize("height", [None, 40, 600])
@pytest.mark.survey
def test_a_lake_is_where_it_was_put_and_has_an_outlet(daemon, algorithm, seed, height):
    world = on_land(algorithm, seed, shape(algorithm, "lake", [[0.5, 0.45]], 0.05, height=height))
    surface, water = square(daemon, "elevation,water", **world)
    away, level = distance_to([[0.5, 0.45]]), surface[230, 256]
    lake = (surface == level) & (water > 0)
    assert level > 0 and lake[away < 0.025].mean() > 0.9 and not lake[away > 0.11].any()
    assert (
        0.5 < lake.sum() / (away < 0.05).sum() < 1.7
        and roundness(ndimage.binary_fill_holes(lake)) < 0.8
    )
    assert height is None or level == pytest.approx(height, rel=1e-3)
    shore = ndimage.binary_dilation(surface == level, np.ones((3, 3))) & ~lake
    assert 0 < (surface[shore] < level).sum() < 0.05 * shore.sum()


@ALL
@SEEDS
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.survey
def test_a_river_follows_its_stroke_downhill_even_through_a_range(daemon, algorithm, seed, way):
    course = [[0.3, 0.3], [0.45, 0.4], [0.5, 0.6], [0.7, 0.68]][::way]
    ridge = shape(algorithm, "mountains", [[0.3, 0.55], [0.7, 0.45]], 0.05)
    world = on_land(algorithm, seed, ridge, shape(algorithm, "river", course, 0.002))
    surface, water, flow = square(daemon, "elevation,water,flow", **world)
    near = distance_to(course) < 0.02
    levels = []
    for start, end in zip(np.array(course), np.array(course[1:])):
        for share in 0.4, 0.8:
            reach = near & (distance_to([start + share * (end - start)]) < 0.02)
            at = np.unravel_index((flow * reach).argmax(), flow.shape)
            assert water[at] > 0
            levels.append(surface[at])
    assert (np.diff(levels) <= 0).all() and levels[0] > levels[-1]


@ALL
@SEEDS
@pytest.mark.parametrize("height", [None, 500])
@pytest.mark.survey
def test_a_flat_is_dry_and_level(daemon, algorithm, seed, height):
    peaks = shape(algorithm, "mountains", [[0.4, 0.4], [0.6, 0.45]], 0.08)
    world = on_land(
        algorithm, seed, peaks, shape(algorithm, "flat", [[0.5, 0.5]], 0.03, height=height)
    )
    extent = extent_of(algorithm)
    for span in 0.06 * extent, 200:
        heights, slope, water = post_layers(
            daemon, "elevation,slope,water", center=[extent / 2] * 2, span=span, width=256, **world
        )
        disc = distance_to([[0.5, 0.5]], 256) < 0.5
        assert slope[disc].max() < 3 and not water[disc].any() and heights[disc].min() > 0
        assert height is None or np.abs(heights[disc] / height - 1).max() < 0.03


@ALL
@pytest.mark.parametrize("number", range(8))
def test_any_guide_drains(daemon, algorithm, number):
    chance, extent = random.Random(f"{algorithm} {number}"), extent_of(algorithm)
    guide = random_guide(algorithm, chance, [3, 10, 40, 100][number % 4])
    world = dict(algorithm=algorithm, seed=number, guide=guide)
    for spacing in (
        extent / 256,
        extent / 700,
        *(extent / 10 ** chance.uniform(3, 5) for _ in range(3)),
    ):
        centre = (
            chance.choice(chance.choice(guide)["points"])
            if spacing < extent / 300
            else [extent / 2] * 2
        )
        window = dict(world, center=centre, spacing=spacing)
        surface, kinds = post_layers(daemon, "elevation,landscape", width=301, **window)
        assert not (hydrology.closed_hollows(surface) & ~has_hollows(kinds)).any(), spacing
        assert not hydrology.ponds(surface).any(), spacing
        assert np.array_equal(
            post_layers(daemon, "elevation", width=101, **window), surface[100:201, 100:201]
        )


@pytest.mark.parametrize("second", [200, None])
def test_a_river_never_climbs_to_a_lake(daemon, second):
    ends = [[2000, 2000], [6000, 6000]]
    lakes = [
        dict(kind="lake", points=[end], radius=400, height=h) for end, h in zip(ends, (50, second))
    ]
    surface = square(
        daemon, "elevation", algorithm="region", guide=[*lakes, dict(kind="river", points=ends)]
    )
    assert surface[125, 125] == pytest.approx(50, abs=0.1)
    assert surface[375, 375] == pytest.approx(200, abs=0.1) if second else surface[375, 375] < 50


@pytest.mark.parametrize(
    "neighbour",
    [
        dict(kind="sea", points=[[5600, 4096]], radius=1000),
        dict(kind="lake", points=[[4950, 4096]], radius=350),
        dict(kind="mountains", points=[[5600, 4096]], radius=1000),
        dict(kind="river", points=[[2000, 4550], [6000, 4550]], radius=15),
    ],
    ids=lambda neighbour: neighbour["kind"],
)
def test_a_later_neighbour_leaves_a_flat_alone(daemon, neighbour):
    guide = [dict(kind="flat", points=[[4096, 4096]], radius=300), neighbour]
    slope, water = post_layers(
        daemon,
        "slope,water",
        algorithm="region",
        guide=guide,
        center=[4096, 4096],
        span=600,
        width=128,
    )
    disc = distance_to([[0.5, 0.5]], 128) < 0.5
    assert slope[disc].max() < 3 and not water[disc].any()


def test_a_river_goes_round_a_later_flat(daemon):
    guide = [
        dict(kind="river", points=[[2000, 4096], [6000, 4096]], radius=15),
        dict(kind="flat", points=[[4096, 4096]], radius=300),
    ]
    water, flow = square(daemon, "water,flow", algorithm="region", guide=guide)
    assert not water[distance_to([[0.5, 0.5]]) < 300 / 8192].any()
    assert (flow[200:312, 170:350].max(axis=0) > 25).all()


def test_rivers_in_a_ring_still_drain(daemon):
    corners = [[0.3, 0.3], [0.7, 0.3], [0.5, 0.7]]
    lakes = [shape("region", "lake", [corner], 0.04) for corner in corners]
    rivers = [shape("region", "river", [corners[n - 1], corners[n]]) for n in range(3)]
    moat = shape("region", "flat", [[0.1, 0.1], [0.9, 0.1], [0.5, 0.95], [0.1, 0.1]], 0.02)
    surface = square(daemon, "elevation", algorithm="region", guide=[*lakes, *rivers, moat])
    assert not hydrology.closed_hollows(surface).any()


def test_the_example_has_all_that_it_draws(daemon):
    heights, water, slope = square(
        daemon, "elevation,water,slope", algorithm="region", seed=7, guide=LEVEL
    )
    assert (heights[490:] == 0).all() and (heights[:400] > 0).all()
    assert (
        heights.max() == pytest.approx(1100, rel=0.15)
        and heights[50].mean() > 3 * heights[300].mean()
    )
    assert water[237, 187] > 1 and slope[362, 337] < 3
    assert (slope[160:420] < 30).mean() > 0.95


@ALL
def test_a_small_map_shows_the_guide_too(daemon, algorithm):
    guide = [
        shape(algorithm, "sea", EVERYWHERE, fill=True),
        shape(algorithm, "land", CONTINENT, fill=True),
    ]
    land = square(daemon, "elevation", 40, algorithm=algorithm, guide=guide) > 0
    assert (land == polygon_mask(CONTINENT, 40)).mean() > 0.9


@pytest.mark.parametrize("algorithm", ["island", "continents"])
def test_the_rest_of_the_world_keeps_its_shape(daemon, algorithm):
    world = dict(algorithm=algorithm, seed="kept")
    own = square(daemon, "elevation", 256, **world)
    assert np.array_equal(square(daemon, "elevation", 256, guide=[], **world), own)
    drawn = square(
        daemon, "elevation", 256, guide=[shape(algorithm, "hills", [[0.3, 0.3]], 0.03)], **world
    )
    far = distance_to([[0.3, 0.3]], 256) > 0.15
    assert ((drawn > 0) == (own > 0))[far].mean() > 0.999 and np.corrcoef(drawn[far], own[far])[
        0, 1
    ] > 0.98


def test_a_shape_may_cross_the_date_line(daemon):
    guide = [
        shape("continents", "sea", EVERYWHERE, fill=True),
        shape("continents", "land", [[0.9, 0.5], [1.1, 0.5]], 0.05),
    ]
    land = square(daemon, "elevation", algorithm="continents", guide=guide) > 0
    assert land[256, :40].all() and land[256, -40:].all() and not land[256, 120:-120].any()


@ALL
def test_a_sea_over_everything_leaves_no_land(daemon, algorithm):
    for seed in range(5):
        guide = [shape(algorithm, "sea", EVERYWHERE, fill=True)]
        assert not square(
            daemon, "elevation", 256, algorithm=algorithm, seed=seed, guide=guide
        ).any()


def test_later_shapes_win(daemon):
    dot = dict(points=[[4000, 4000]], radius=600)
    lake, flat = dict(dot, kind="lake"), dict(dot, kind="flat")
    depths = [
        square(daemon, "water", 128, algorithm="region", guide=guide)[62, 62]
        for guide in ([flat, lake], [lake, flat])
    ]
    assert depths[0] > 0 == depths[1]


GOOD = dict(kind="lake", points=[[3000, 3000]], radius=500)


@pytest.mark.parametrize(
    "change, hint",
    [
        (dict(kind="lava"), "kind must be mountains, alpine"),
        (dict(kind=None), "kind is missing"),
        (dict(points=None), "points is missing"),
        (dict(points=[]), "points must be a list of 1 to"),
        (dict(points=[[1, 2], [3]]), "points[1]"),
        (dict(points=[[1e6, 0]]), "points must lie from"),
        (dict(points=[[-3000, 0]]), "wholly outside"),
        (dict(raduis=5), 'no field "raduis"'),
        (dict(radius=-1), "radius must be a number"),
        (dict(radius=None), "radius must be at least 80 m"),
        (dict(fill=True), "at least 3 corners"),
        (dict(fill=True, radius=None, points=[[0, 0], [50, 0], [0, 50]]), "at least 160 m across"),
        (dict(kind="river"), "must run at least 192 m"),
        (dict(kind="river", fill=True), "fill is not for a river"),
        (dict(kind="sea", height=5), "height is for a landscape"),
        (dict(height=0), "height must be above 0"),
    ],
)
def test_a_mistake_names_its_shape_and_its_field(daemon, change, hint):
    reply = daemon.post("/v1/heightmap", dict(algorithm="region", guide=[GOOD, {**GOOD, **change}]))
    detail = reply.problem(400, "guide")
    assert detail.startswith("guide[1]") and hint in detail


@ALL
@pytest.mark.parametrize("kind", ["lake", "sea", "mountains", "flat"])
@pytest.mark.survey
def test_the_least_size_that_is_named_has_an_effect(daemon, algorithm, kind):
    small = shape(algorithm, kind, [[0.5, 0.5]], 1e-5)
    world = on_land(algorithm, "least")
    detail = daemon.post("/v1/heightmap", dict(world, guide=[small])).problem(400, "guide")
    small["radius"] = float(detail.split("at least ")[1].split()[0])
    window = dict(center=small["points"][0], span=4 * small["radius"], width=65)
    before, after = (
        post_layers(daemon, "elevation,water", **window, **each)
        for each in (world, on_land(algorithm, "least", small))
    )
    assert not np.array_equal(before[0], after[0])
    assert kind not in ("lake", "sea") or (after[1] > 0).mean() > 0.03


@pytest.mark.parametrize(
    "request_, blamed, hint",
    [
        (dict(guide=[GOOD] * 501), "guide", "0 to 500"),
        (dict(guide=[dict(GOOD, points=[[9, 9]] * 5000)] * 2), "guide", "8000 points"),
        (dict(guide=GOOD), "guide", "a list"),
        (dict(guide=[dict(GOOD, height=99000)]), "guide", "95000"),
        (dict(guide=["lake"]), "guide", "an object"),
        (dict(guide=[GOOD], algorithm="perlin"), "guide", "island, continents or region"),
        (
            dict(guide=[dict(GOOD, height=3000)], algorithm="island"),
            "guide",
            "max_elevation to 3158",
        ),
        (dict(guide=[dict(GOOD, points=[[900, 900]])], algorithm="island"), "guide", "from 4224"),
        (dict(extent=999), "extent", "1000 to 500000"),
    ],
)
def test_limits_are_refused_by_name(daemon, request_, blamed, hint):
    assert hint in daemon.post("/v1/heightmap", {"algorithm": "region", **request_}).problem(
        400, blamed
    )


@pytest.mark.parametrize("extent", [1000, 8192, 60000, 500000])
@pytest.mark.survey
def test_a_region_is_walkable_and_goes_on_beyond_its_edges(daemon, extent):
    for seed in range(3):
        world = dict(algorithm="region", seed=f"walk {seed}", extent=extent)
        heights, slope = square(daemon, "elevation,slope", **world)
        assert heights.min() > 0 and (slope < 30).mean() > 0.6
        assert 0.003 * extent < np.ptp(heights) < min(0.3 * extent, 6000)
        around = post_layers(
            daemon, "elevation", center=[extent / 2] * 2, span=2 * extent, width=400, **world
        )
        assert around.min() > 0 and not hydrology.closed_hollows(around).any()


@pytest.mark.parametrize("share", [0.3, 0.7])
@pytest.mark.survey
def test_a_region_can_have_a_coast(daemon, share):
    lands = [
        square(daemon, "elevation", 128, algorithm="region", seed=n, land=share) > 0
        for n in range(6)
    ]
    assert np.mean(lands) == pytest.approx(share, abs=0.08)


@pytest.mark.parametrize("landscape", classes_of("landscape"))
@pytest.mark.survey
def test_a_region_can_be_any_landscape(daemon, landscape):
    heights, kinds = square(daemon, "elevation,landscape", algorithm="region", landscape=landscape)
    assert (kinds == classes_of("landscape").index(landscape)).all()
    assert np.abs(ndimage.laplace(heights)).mean() < 8 and np.ptp(heights) > 30


def scaled(algorithm):
    """The example, at the size of another world."""
    times = extent_of(algorithm) / 8192
    return [
        dict(
            each,
            points=(times * np.array(each["points"])).tolist(),
            radius=times * each.get("radius", 0),
        )
        for each in LEVEL
    ]


@pytest.mark.parametrize("simd, workers", [("baseline", 1), ("avx2", 3)])
def test_guided_worlds_are_pinned(simd, workers):
    """To change one on purpose, raise its algorithm's revision."""
    digest, ramp = hashlib.sha256(), np.indices((48, 48)).prod(axis=0) % 251
    worlds = [
        dict(algorithm=name, guide=scaled(name)) for name in ("region", "island", "continents")
    ]
    worlds.append(dict(algorithm="region", base=data_url(png_of(ramp.astype("u1")))))
    with Daemon("--simd", simd, "--workers", workers) as daemon:
        for world, tile in itertools.product(worlds, ["0/0/0", "6/26/30"]):
            digest.update(
                daemon.post(f"/v1/tiles/{tile}.npy", dict(world, layer="elevation,water")).ok().body
            )
    assert digest.hexdigest()[:24] == "81bd528760d1705b08b21cbd"


@pytest.mark.parametrize("algorithm", ["region", "island", "continents"])
def test_the_catalog_has_the_least_that_can_be_drawn(daemon, algorithm):
    entry = catalog()["algorithms"][algorithm]
    extent, limits = entry["parameters"]["extent"]["default"], entry["guide"]
    for share, status in (1.02, 200), (0.8, 400):
        radius, length = (share * extent * limits[f"least_{name}"] for name in ("radius", "river"))
        middle = [extent / 2, extent / 2]
        for drawn in (
            dict(kind="land", points=[middle], radius=radius),
            dict(kind="river", points=[middle, [extent / 2, extent / 2 + 1.05 * length]]),
        ):
            reply = daemon.post("/v1/tile.json", dict(algorithm=algorithm, guide=[drawn]))
            assert reply.status == status, reply.body
