"""The promises that every algorithm keeps. A new one is covered by being in the catalog."""

import hashlib
import random

import numpy as np
import pytest

from harness import Daemon, catalog, halve, stitch
from places import landmark, landmark_tile

ALGORITHMS = catalog()["algorithms"]
pytestmark = pytest.mark.parametrize("algorithm", ALGORITHMS)

# A world must never change by accident. To change one on purpose, raise its revision, pin the new
# hash and say so in CHANGELOG.md.
PINNED = {
    "perlin": (2, "16d50ba9df89f275f9b6d851"),
    "simplex": (2, "c6ec9acc1c21731f0fe79fdd"),
    "spectral": (1, "f7d693a8a360b155dfabb15e"),
    "diamond-square": (1, "320109b771a3eb380c3cb39c"),
    "subdivision": (1, "f741c464f99932ec8884b332"),
    "island": (2, "5f4a14a1b2e93b770fef4219"),
    "continents": (2, "36bf0c670cc1158c842d1684"),
    "region": (1, "3ca1110bcc36887411046021"),
}

# The ends of ranges that conflict with another parameter's default, and the parameter that is
# blamed. Every algorithm also refuses the highest bottom and the lowest top.
REFUSED_ENDS = {
    "spectral": {("min_frequency", 512): "min_frequency", ("max_frequency", 1): "min_frequency"}
}


# What gives an algorithm both land and sea in tile 0/0/0, where its defaults do not.
WITH_SEA = {"region": dict(land=0.5)}


def default(algorithm, name):
    return ALGORITHMS[algorithm]["parameters"][name]["default"]


def layers(algorithm, spacing=0):
    if not ALGORITHMS[algorithm]["rivers"]:
        return ["elevation", "moisture"]
    return ["elevation", "moisture", "water"] + ["flow"] * (
        spacing < default(algorithm, "extent") / 64
    )


def random_parameters(algorithm, chance):
    """Some of its own parameters, each anywhere between its default and one end of its range."""
    chosen = {}
    for name, schema in ALGORITHMS[algorithm]["parameters"].items():
        if name in ("seed", "extent", "min_elevation", "max_elevation") or chance.random() < 0.5:
            continue
        if "enum" in schema:
            chosen[name] = chance.choice(schema["enum"])
        elif schema["type"] == "number" and name != "wavelength":
            end = schema[chance.choice(["minimum", "maximum"])]
            chosen[name] = schema["default"] + chance.random() * (end - schema["default"])
    return chosen


def random_windows(algorithm, count):
    chance = random.Random(algorithm)
    extent = default(algorithm, "extent")
    for index in range(count):
        spacing = 0.01 * (extent * 4) ** chance.random()
        reach = chance.choice([extent, extent, 2**39]) / spacing
        x, y = (round(chance.uniform(-reach, reach)) + chance.choice([0, 0.5, 0.25]) for _ in "xy")
        yield x, y, dict(
            algorithm=algorithm,
            seed=index % 4,
            spacing=spacing,
            layer=chance.choice(layers(algorithm, spacing) + ["elevation"] * 3),
            **random_parameters(algorithm, chance),
        )


def fingerprint(daemon, algorithm):
    digest = hashlib.sha256()
    for zoom, x in (0, 0), (3, 3), (9, 250), (11 if algorithm == "region" else 14, -(2**27)):
        for layer in layers(algorithm):
            digest.update(daemon.tile(zoom, x, x + 1, algorithm=algorithm, layer=layer).tobytes())
    for x, y, world in random_windows(algorithm, 12):
        spacing = float(f"{world.pop('spacing'):.6g}")  # so that no libm's last bit matters
        digest.update(
            daemon.heights(
                x=f"{x * spacing:.9g}", y=f"{y * spacing:.9g}", width=70, spacing=spacing, **world
            ).tobytes()
        )
    for name in "mountains", "coast", "plains":
        digest.update(np.array(landmark(daemon, name, algorithm=algorithm)).tobytes())
    return ALGORITHMS[algorithm]["revision"], digest.hexdigest()[:24]


@pytest.fixture(scope="module", params=[("baseline", 1, "256M"), ("avx2", 3, "0")], ids=str)
def other_daemon(request):
    simd, workers, memos = request.param
    with Daemon("--simd", simd, "--workers", workers, "--memo-memory", memos) as other:
        assert other.get("/healthz").json()["simd"] in (simd, "baseline")
        yield other


def test_output_is_pinned(daemon, algorithm):
    assert fingerprint(daemon, algorithm) == PINNED[algorithm]


def test_vectors_workers_and_memos_change_no_bit(other_daemon, algorithm):
    assert fingerprint(other_daemon, algorithm) == PINNED[algorithm]


def test_overlapping_windows_agree(daemon, algorithm):
    chance = random.Random(1)
    for x, y, world in random_windows(algorithm, 30):
        spacing = world["spacing"]
        if max(abs(x), abs(y)) > 2**42:  # a double x could not say which 1/256 is meant
            x, y = x / 64 // 1, y / 64 // 1
        left, top, width, height = (chance.randint(1, 70) for _ in range(4))
        whole = daemon.heights(x=x * spacing, y=y * spacing, width=141, **world)
        part = daemon.heights(
            x=(x + left) * spacing, y=(y + top) * spacing, width=width, height=height, **world
        )
        assert np.array_equal(part, whole[top : top + height, left : left + width]), (x, y, world)


@pytest.mark.parametrize("zoom", [0, 2, 5, 9])
def test_a_tile_is_close_to_the_mean_of_its_children(daemon, algorithm, zoom):
    world = dict(algorithm=algorithm, seed=7)
    at = landmark_tile(daemon, zoom, "mountains", **world)
    parent = daemon.tile(zoom, *at, **world).astype(float)
    children = halve(
        stitch(
            lambda *place: daemon.tile(*place, **world).astype(float),
            zoom + 1,
            2 * at[0],
            2 * at[1],
        )
    )
    # A real range has valleys 2 km deep every 5 km, which is one pixel of zoom 5.
    share = 0.04 if (algorithm, zoom) == ("continents", 5) else 0.02
    assert np.sqrt(np.mean((children - parent) ** 2)) < share * np.ptp(parent)
    assert abs(children.mean() - parent.mean()) < 0.01 * np.ptp(parent)


def test_coarse_spacings_do_not_alias(daemon, algorithm):
    """Point samples of detail that is too fine would be white noise of the full amplitude."""
    extent = default(algorithm, "extent")
    detailed = daemon.heights(algorithm=algorithm, spacing=extent / 64, width=256)
    coarse = daemon.heights(algorithm=algorithm, spacing=extent * 3.3, width=64)
    assert coarse.std() < 0.1 * detailed.std()


def test_it_fills_its_range_without_clipping(daemon, algorithm):
    low, high = -300, 1700
    world = dict(algorithm=algorithm, min_elevation=low, max_elevation=high)
    heights = np.array(
        [
            daemon.tile(1, x, y, seed=seed, **world)
            for seed in range(3)
            for x in (0, 1)
            for y in (0, 1)
        ]
        + [daemon.tile(8, *landmark_tile(daemon, 8, "mountains", **world), **world)]
    )
    assert low < heights.min() and heights.max() < high
    # A region leaves room for any seed's summits, and has little of its sea.
    assert np.ptp(heights) > (0.5 if algorithm == "region" else 0.75) * (high - low)
    assert (heights == heights.max()).sum() < 5 and (heights == heights.min()).sum() < 5


def test_the_defaults_give_land_and_sea(daemon, algorithm):
    for seed in range(4):
        assert (
            0.02
            < (
                daemon.tile(0, 0, 0, algorithm=algorithm, seed=seed, **WITH_SEA.get(algorithm, {}))
                > 0
            ).mean()
            < 0.98
        )


def test_it_is_as_good_far_away(daemon, algorithm):
    extent = default(algorithm, "extent")
    grain = []
    for square in 0, 2**40 // extent - 4:
        start = square * extent
        heights = daemon.heights(
            algorithm=algorithm, x=start, y=-start, spacing=extent / 256, width=1024
        )
        grain.append(np.diff(heights, 2).std())
    assert 0.6 < grain[1] / grain[0] < 1.6
    close = daemon.heights(
        algorithm=algorithm, x=2**40 - 1000, y=-(2**40), spacing=0.01, width=200
    )
    assert len(np.unique(close, axis=0)) > 190 and len(np.unique(close, axis=1).T) > 190


def test_each_parameter_at_each_end_gives_terrain_or_a_refusal(daemon, algorithm):
    refusals, refused = dict(REFUSED_ENDS.get(algorithm, {})), set()
    for name, end in ("min_elevation", "maximum"), ("max_elevation", "minimum"):
        refusals[name, ALGORITHMS[algorithm]["parameters"][name][end]] = name
    for name, schema in ALGORITHMS[algorithm]["parameters"].items():
        ends = [schema[end] for end in ("minimum", "maximum") if end in schema]
        for value in schema.get("enum", ends):
            for window in dict(), dict(spacing=0.01, x=2**40, y=9), dict(spacing=1e9):
                reply = daemon.get(
                    "/v1/heightmap.f32", algorithm=algorithm, width=24, **window, **{name: value}
                )
                if (name, value) in refusals:
                    reply.problem(400, refusals[name, value])
                    refused.add((name, value))
                    continue
                heights = reply.samples()
                low, high = (float(reply.headers[f"X-Terrain-{end}"]) for end in ("Min", "Max"))
                assert low <= heights.min() and heights.max() <= high, (name, value, window)
    assert refused == set(refusals)


def test_moisture_always_answers(daemon, algorithm):
    moisture = daemon.tile(0, 0, 0, algorithm=algorithm, layer="moisture")
    assert 0 <= moisture.min() and moisture.max() <= 1 and moisture.std() > 0.05


@pytest.mark.parametrize("seed", range(3))
def test_named_centres_are_what_they_say(daemon, algorithm, seed):
    world = dict(algorithm=algorithm, seed=seed)
    span = min(default(algorithm, "extent") / 16, 20000)
    mountains, coast, plains = (
        daemon.heights(center=name, span=span, width=65, **world)
        for name in ("mountains", "coast", "plains")
    )
    assert mountains[32, 32] > np.quantile(daemon.tile(0, 0, 0, **world), 0.9)
    assert 0.05 < (coast > 0).mean() < 0.95
    assert plains[32, 32] > 0 and plains.mean() < mountains.mean()
    elsewhere = daemon.get("/v1/heightmap", center="coast", span=100, width=3, **world).headers
    assert landmark(daemon, "coast", **world) == pytest.approx(
        [float(elsewhere[f"X-Terrain-{axis}"]) + 50 for axis in "XY"], abs=0.2
    )
