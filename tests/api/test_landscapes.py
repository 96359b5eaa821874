"""The eight landscapes: each is where it belongs, and has the ground that its name promises."""

import numpy as np
import pytest
from scipy import ndimage, stats

import hydrology
from places import classes_of, landmark, layers

pytestmark = pytest.mark.survey
LANDSCAPES = classes_of("landscape")
PLANET = dict(algorithm="continents", seed="kinds")


def patch(daemon, landscape, spacing, names="elevation,slope", nth=1, **more):
    world = dict(PLANET, landscape=landscape, center=landscape, nth=nth)
    return layers(daemon, names, spacing=spacing, width=300, **{**world, **more})


@pytest.mark.parametrize("seed", ["kinds", "kinds 2", "kinds 3"])
@pytest.mark.parametrize("landscape", LANDSCAPES[1:])
def test_a_planet_has_each_where_center_says(daemon, seed, landscape):
    world = dict(PLANET, seed=seed, center=landscape, span=4000, width=41)
    kinds = layers(daemon, "landscape", **world)
    assert (kinds == LANDSCAPES.index(landscape)).mean() > 0.6


def test_each_lies_in_its_own_climate(daemon):
    heights, kinds, moisture, temperature = layers(
        daemon, "elevation,landscape,moisture,temperature", width=1025, **PLANET
    )

    def median(layer, landscape):
        return np.median(layer[(heights > 0) & (kinds == LANDSCAPES.index(landscape))])

    assert median(moisture, "dunes") < 0.3 < 0.5 < median(moisture, "plains")
    assert median(temperature, "alpine") < -5 < median(temperature, "mountains")
    assert median(heights, "plains") < 400 < 800 < median(heights, "mountains")


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_one_can_be_all_the_land(daemon, landscape):
    heights, kinds = layers(daemon, "elevation,landscape", landscape=landscape, width=700, **PLANET)
    assert (kinds[heights > 0] == LANDSCAPES.index(landscape)).all()


@pytest.mark.parametrize("landscape", LANDSCAPES)
@pytest.mark.parametrize("spacing", [0.7, 11, 90, 1000])
def test_only_dunes_and_craters_are_closed(daemon, landscape, spacing):
    surface = patch(daemon, landscape, spacing, "elevation")
    hollows = hydrology.closed_hollows(surface)
    if landscape == "volcanoes":
        cone, around = (ndimage.gaussian_filter(surface, n * max(200 / spacing, 1)) for n in (1, 4))
        assert (cone > around)[hollows].all() and hollows.mean() < 0.001
    else:
        assert landscape == "dunes" or not hollows.any()


def test_a_volcano_is_a_cone_with_a_crater(daemon):
    heights, _ = patch(daemon, "volcanoes", 40)
    out = np.hypot(*(np.indices(heights.shape) - 149.5))
    rings = [heights[np.abs(out - radius) < 1] for radius in (30, 70, 140)]
    assert rings[0].min() > rings[1].mean() > rings[2].mean() + 200
    assert hydrology.closed_hollows(heights)[out < 25].any()


@pytest.mark.parametrize("bearing, axis, sign", [(270, 1, 1), (90, 1, -1), (0, 0, 1)])
def test_dunes_have_their_slip_faces_downwind(daemon, bearing, axis, sign):
    heights, _ = patch(daemon, "dunes", 40, wind_angle=bearing)
    along, across = np.diff(heights, axis=axis), np.diff(heights, axis=1 - axis)
    assert sign * stats.skew(along, None) < -0.7 and along.std() > 1.4 * across.std()


@pytest.mark.parametrize(
    "landscape, spacing, level, steep",
    [
        ("mountains", 60, (0, 0.05), (0.3, 1)),
        ("alpine", 90, (0.02, 0.5), (0.2, 1)),
        ("hills", 30, (0, 0.3), (0, 0.15)),
        ("plains", 30, (0.75, 1), (0, 0.001)),
        ("canyons", 30, (0.1, 0.9), (0.03, 0.5)),
        ("basins", 150, (0.2, 0.95), (0.005, 0.3)),
    ],
)
def test_the_shares_of_level_and_steep_ground(daemon, landscape, spacing, level, steep):
    slope = np.array([patch(daemon, landscape, spacing, nth=nth)[1] for nth in range(1, 6)])
    assert level[0] <= (slope < 3).mean() <= level[1]
    assert steep[0] <= (slope > 25).mean() <= steep[1]


def test_a_fjord_is_the_sea_between_mountains(daemon):
    surface, water = layers(
        daemon, "elevation,water", center="fjord", span=12000, width=200, **PLANET
    )
    assert surface[100, 100] < 2 and water[100, 100] > 0 and surface.max() > 600
    bodies, _ = ndimage.label(ndimage.binary_opening(water > 0, iterations=2))
    fjord = bodies == bodies[100, 100]
    assert 0.02 < fjord.mean() < 0.6 and np.median(surface[fjord]) < 2


@pytest.mark.parametrize("seed", range(11, 17))
def test_a_fjords_water_is_level_where_streams_enter(daemon, seed):
    world = dict(PLANET, seed=seed, center="fjord", span=8000, width=401)
    surface, water = layers(daemon, "elevation,water", **world)
    bodies, _ = ndimage.label(ndimage.binary_opening(water > 0, iterations=5))
    fjord = bodies == np.bincount(bodies[bodies > 0]).argmax()
    assert fjord.mean() > 0.1 and surface[fjord].max() < 10


def test_slope_does_not_follow_height(daemon):
    places = [landmark(daemon, "land", nth=nth, **PLANET) for nth in range(1, 201)]
    body = dict(PLANET, points=places, spacing=90, layer="slope", sea="flat")
    points = daemon.post("/v1/point", body).ok().json()["points"]
    correlation = stats.spearmanr([(point["elevation"], point["slope"]) for point in points])[0]
    print(f"\nslope follows height with a rank correlation of {correlation:.2f}")
    assert correlation < 0.8


def test_soil_is_smooth_and_rock_is_rough(daemon):
    gentle, steep = [], []
    for nth in range(1, 6):
        heights, slope = patch(daemon, "mountains", 1, nth=nth, center="land")
        bumps, slope = np.abs(ndimage.laplace(heights)), ndimage.uniform_filter(slope, 9)
        gentle += bumps[slope < 30].tolist()
        steep += bumps[slope > 50].tolist()
    assert np.median(gentle) < 0.03 and np.median(steep) > 5 * np.median(gentle)


def test_a_gentle_coast_has_no_wall(daemon):
    slopes = []
    for nth in range(1, 6):
        heights, slope = patch(daemon, "plains", 1, nth=nth, center="coast")
        slopes += slope[
            ndimage.binary_dilation(heights <= 0, iterations=3) & (heights > 0)
        ].tolist()
    assert len(slopes) > 300 and np.quantile(slopes, 0.9) < 5


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_each_has_a_preset(daemon, landscape):
    kinds = layers(daemon, "landscape", preset=landscape, width=50)
    assert (kinds == LANDSCAPES.index(landscape)).all()
