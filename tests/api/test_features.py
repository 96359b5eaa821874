"""Rivers, water and contours, as GDAL reads them from GeoJSON and from vector tiles."""

import io
import zipfile
from collections import Counter

import numpy as np
import pytest
from scipy import ndimage

from harness import tile_window
from places import ALGORITHMS, extent_of, landmark_tile
from vectors import burn, of_kind, read, tile_features, window_features

PLANET = dict(algorithm="continents", seed=7)
UNITS = 4096
SIDE = 257


def window_at(daemon, world, center, spacing, **more):
    (point,) = daemon.get("/v1/point", **world, center=center, **more).ok().json()["points"]
    x, y = ((round(point[axis] / spacing) - SIDE // 2) * spacing for axis in "xy")
    return dict(x=x, y=y, spacing=spacing, width=SIDE)


def in_samples(points, window):
    """As rows and columns."""
    return ((points[:, :2] - (window["x"], window["y"])) / window["spacing"]).T[::-1]


def burnt(features, window):
    step = window["spacing"]
    transform = (window["x"] - step / 2, step, 0, window["y"] - step / 2, 0, step)
    return burn(features, transform, SIDE)[1:-1, 1:-1]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_contours_and_the_sea_lie_on_the_heightmap(daemon, algorithm):
    world = dict(algorithm=algorithm, seed=3)
    window = window_at(daemon, world, "coast", 32)
    features = window_features(daemon, **world, **window, coordinates="metres", interval=7)
    heights = daemon.heights(**world, **window).astype(float)
    surface = daemon.heights(**world, **window, sea="flat")

    sea = [f for f in of_kind(features, "water") if f.properties["kind"] == "sea"]
    assert all(f.geometry.IsValid() and f.properties["level"] == 0 for f in sea)
    assert 0 < (surface == 0).mean() < 1
    assert np.array_equal(burnt(sea, window), surface[1:-1, 1:-1] == 0)

    steepest = ndimage.maximum_filter(heights, 3) - ndimage.minimum_filter(heights, 3)
    reached = np.zeros(heights.shape, bool)
    for line in of_kind(features, "contours"):
        level, places = line.properties["elevation"], in_samples(line.points(), window)
        assert level % 7 == 0 and line.properties["index"] == (level % 35 == 0)
        found = ndimage.map_coordinates(heights, places, order=1, mode="nearest")
        allowed = ndimage.map_coordinates(steepest, places, order=0, mode="nearest") / 15
        assert (abs(found - level) <= allowed + 1e-3).all()
        line.geometry.Segmentize(window["spacing"] / 2)
        reached[tuple(np.rint(in_samples(line.points(), window)).astype(int))] = True
    crossed = np.diff(np.ceil(heights / 7), axis=1) != 0
    assert ndimage.binary_dilation(reached, np.ones((3, 3)))[:, 1:][crossed].mean() > 0.98


@pytest.mark.parametrize("coordinates", ["metres", "degrees"])
def test_polygons_of_sheer_noise_are_valid_and_wound_as_the_standard_says(daemon, coordinates):
    noise = dict(wavelength=2000, gain=1, min_elevation=-100, max_elevation=100, features="water")
    reply = daemon.get("/v1/features", **noise, width=150, coordinates=coordinates).ok()
    assert all(f.geometry.IsValid() for f in read(reply.body, "geojson"))
    polygons = [feature["geometry"]["coordinates"] for feature in reply.json()["features"]]
    assert len(polygons) > 50 and sum(map(len, polygons)) > len(polygons) + 50
    for rings in polygons:
        areas = [np.cross(np.subtract(r[:-1], r[0]), np.subtract(r[1:], r[0])).sum() for r in rings]
        assert areas[0] > 0 and all(area < 0 for area in areas[1:])


@pytest.mark.parametrize("center,spacing", [("lake", 150), ("mouth", 200), ("river", 40)])
def test_inland_water_is_where_the_rasters_have_it(daemon, center, spacing):
    window = window_at(daemon, PLANET, center, spacing)
    water = window_features(daemon, **PLANET, **window, coordinates="metres", features="water")
    surface = daemon.heights(**PLANET, **window, sea="flat")[1:-1, 1:-1]
    depths = daemon.heights(**PLANET, **window, layer="water")[1:-1, 1:-1]
    assert ("lake" if center == "lake" else "river") in {f.properties["kind"] for f in water}
    covers = [burnt([feature], window) for feature in water]
    assert np.sum(covers, axis=0).max() == 1
    for feature, cover in zip(water, covers):
        assert feature.geometry.IsValid() and (depths[cover] > 0).all()
        if feature.properties["kind"] != "river":
            assert np.allclose(surface[cover], feature.properties["level"], atol=1e-3)
    broad = ndimage.binary_erosion(depths > 0, np.ones((5, 5)))
    assert broad.any() and np.any(covers, axis=0)[broad].all()


@pytest.mark.parametrize(
    "world,spacing", [(dict(algorithm="region"), 20), (PLANET, 150), (PLANET, 5000)]
)
@pytest.mark.parametrize("nth", [1, 2])
def test_rivers_run_down_their_beds_and_meet(daemon, world, spacing, nth):
    window = window_at(daemon, world, "land", spacing, nth=nth)
    rivers = window_features(daemon, **world, **window, coordinates="metres", features="rivers")
    flow, water = (daemon.heights(**world, **window, layer=name) for name in ("flow", "water"))
    surface = daemon.heights(**world, **window, sea="flat")
    starts = {tuple(river.points()[0]): river for river in rivers}
    assert len(rivers) == len(starts) > 20
    assert max(Counter(tuple(river.points()[-1]) for river in rivers).values()) > 1
    nearby = {"size": 5, "mode": "nearest"}
    most_flow, wet = ndimage.maximum_filter(flow, **nearby), ndimage.maximum_filter(water, **nearby)
    lowest, highest = (
        f(surface, **nearby) for f in (ndimage.minimum_filter, ndimage.maximum_filter)
    )
    ratios, on_surface = [], []
    for river in rivers:
        points = river.points()
        at = tuple(np.rint(in_samples(points, window)).astype(int))
        assert (np.diff(points[:, 2]) <= 0).all()
        on_surface += list((points[:, 2] >= 0.98 * lowest[at]) & (points[:, 2] <= highest[at]))
        end = at[0][-1], at[1][-1]
        if below := starts.get(tuple(points[-1])):
            assert below.properties["flow"] >= river.properties["flow"]
            assert 1.02 * below.properties["width"] >= river.properties["width"] > 0
        else:
            assert min(end) == 0 or max(end) == SIDE - 1 or wet[end] > 0
        if len(points) > 12 and most_flow[before := (at[0][-7], at[1][-7])] > 0:
            ratios.append(river.properties["flow"] / most_flow[before])
    assert 0.9 < np.median(ratios) < 1.1 and np.mean(on_surface) > 0.95


def test_rivers_lie_under_the_painted_ones(daemon):
    tile = 10, *landmark_tile(daemon, 10, "hills", **PLANET)
    painted = daemon.picture(*tile, **PLANET, style="landmask")[..., 2] > 150
    drawn = np.zeros((264, 264), bool)
    for river in tile_features(daemon, *tile, **PLANET, features="rivers"):
        columns, rows = (river.points()[:, :2] * (1, -1) + (64, UNITS + 64)).T // 16
        drawn[rows.astype(int), columns.astype(int)] = True
    near = ndimage.binary_dilation(drawn, iterations=2)[4:-4, 4:-4]
    still = daemon.tile(*tile, **PLANET, layer="slope", sea="flat") == 0
    painted &= ~ndimage.binary_dilation(still, iterations=4)
    assert painted.sum() > 200 and near[painted].mean() > 0.99


@pytest.mark.parametrize("spacing", [3, 70, 2000])
def test_rivers_alone_are_the_same_rivers(daemon, spacing):
    window = dict(**PLANET, center="river", spacing=spacing, width=600, height=300)
    alone, among = (
        daemon.get("/v1/features", features=kinds, **window).ok().json()["features"]
        for kinds in ("rivers", "rivers,water")
    )
    assert alone and alone == [each for each in among if "rank" in each["properties"]]


def crossings(features, axis, edge):
    """Where each line or shore crosses one edge of its tile, and which way."""
    found = Counter()
    for feature in features:
        is_polygon = feature.kind == "water"
        for line in feature.geometry if is_polygon else [feature.geometry]:
            points = np.array(line.GetPoints())[:, :2]
            beyond = points[:, axis] > edge
            for i in np.flatnonzero(beyond[1:] != beyond[:-1]):
                a, b = points[i : i + 2]
                along = (a + (b - a) * (edge - a[axis]) / (b - a)[axis])[1 - axis]
                label = feature.properties.get("elevation"), feature.properties.get("kind")
                found[feature.kind, label, round(along, 3), beyond[i]] += 0 <= along <= UNITS
    return +found


@pytest.mark.parametrize(
    "world,center,zoom",
    [
        (PLANET, "mouth", 3),
        (PLANET, "lake", 8),
        (PLANET, "mountains", 13),
        (dict(algorithm="island", seed=2), "coast", 1),
        (dict(algorithm="perlin", seed=2), "coast", 4),
    ],
)
def test_lines_and_shores_meet_across_tiles(daemon, world, center, zoom):
    z, x, y = zoom, *landmark_tile(daemon, zoom, center, **world)
    own = tile_features(daemon, z, x, y, **world)
    assert all(feature.geometry.IsValid() for feature in own)
    east, south = crossings(own, 0, UNITS), crossings(own, 1, 0)
    assert east or south
    assert east == crossings(tile_features(daemon, z, x + 1, y, **world), 0, 0)
    assert south == crossings(tile_features(daemon, z, x, y + 1, **world), 1, UNITS)


@pytest.mark.parametrize("size", [256, 512])
def test_a_tile_has_the_sea_of_its_raster(daemon, size):
    sea = tile_features(daemon, 1, 0, 1, features="water", size=size)
    heights = daemon.heights(**tile_window(65536, 1, 0, 1, size=size))
    assert np.array_equal(burn(sea, (0, 16, 0, 16 * size, 0, -16), size), heights <= 0)


def test_a_tile_with_nothing_in_it_opens(daemon):
    assert tile_features(daemon, 3, 1, 1, features="rivers") == []
    (sea,) = tile_features(daemon, 3, 1, 1, max_elevation=-10, sea="flat")
    assert sea.properties["kind"] == "sea" and sea.geometry.Area() > UNITS**2


def test_degrees_are_a_web_map_s(daemon):
    window = dict(**PLANET, lnglat="20,45", span=300000, width=65, features="contours")
    in_degrees = window_features(daemon, **window)
    in_metres = window_features(daemon, **window, coordinates="metres")
    lng, lat = np.concatenate([feature.points() for feature in in_degrees]).T
    shares = np.stack([0.5 + lng / 360, 0.5 - np.arcsinh(np.tan(np.radians(lat))) / 2 / np.pi], 1)
    expected = np.concatenate([feature.points() for feature in in_metres])
    assert np.allclose(shares * extent_of("continents"), expected, rtol=0, atol=30)


def test_a_large_window_is_its_parts_in_a_batch(daemon):
    window = dict(algorithm="island", seed=4, x=0, y=0, spacing=64, coordinates="metres")
    whole = window_features(daemon, **window, width=1025)
    entry = dict(path="/v1/features.geojson", name="part", width=513, columns=2, rows=2, **window)
    with zipfile.ZipFile(io.BytesIO(daemon.post("/v1/batch.zip", {"requests": [entry]}).body)) as z:
        parts = [f for name in z.namelist()[:-1] for f in read(z.read(name), "geojson")]
    for kind, measure in ("rivers", "Length"), ("contours", "Length"), ("water", "Area"):
        one, many = (
            sum(getattr(f.geometry, measure)() for f in of_kind(features, kind))
            for features in (whole, parts)
        )
        assert one == pytest.approx(many, rel=1e-3) and one > 0


@pytest.mark.parametrize(
    "path,parameters,named",
    [
        ("features", dict(width=2050), "width"),
        ("features", dict(height=1), "height"),
        ("features", dict(interval=0.01), "interval"),
        ("features", dict(layer="slope"), "layer"),
        ("features", dict(flip="true"), "flip"),
        ("features", dict(features="roads"), "features"),
        ("features", dict(y=1e9, width=9), "coordinates"),
        ("features", dict(quality=50), "quality"),
        ("tiles/0/0/0.mvt", dict(interval=0.01), "interval"),
        ("tiles/0/0/0.mvt", dict(coordinates="metres"), "coordinates"),
        ("tiles/0/0/0.mvt", dict(encoding="terrarium"), "encoding"),
        ("tiles/0/0/0.mvt", dict(size=257), "size"),
        ("tiles/0/0/0.png", dict(interval=10), "interval"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(daemon, path, parameters, named):
    assert named in daemon.get(f"/v1/{path}", **parameters).problem(400, named)
