"""The map view, and what every style promises. Tolerances allow for other drivers' rounding."""

import functools

import numpy as np
import pytest

from harness import Daemon, catalog, halve, stitch, tile_window

pytestmark = pytest.mark.picture
STYLES = list(catalog()["styles"])


def assert_same_picture(one, other):
    assert one.shape == other.shape
    assert np.abs(one - other).max() <= 1


@pytest.mark.parametrize("outline", [0, 1, 2.5])
def test_world_contrast_is_the_articles_formula(daemon, outline):
    window = {**tile_window(65536, 2, 1, 1), "seed": 7}
    z = (daemon.heights(**{**window, "width": 257}).astype(float) + 2000) / 5000
    fwidth = np.abs(np.diff(z, axis=1))[:-1] + np.abs(np.diff(z, axis=0))[:, :-1]
    light = np.clip(0.1 + z[:-1, :-1] - fwidth * 4 * outline, 0, 1)
    assert_same_picture(
        daemon.picture(2, 1, 1, seed=7, lift=0, contrast="world", outline=outline),
        np.round(255 * light),
    )


@pytest.mark.parametrize("zoom, same", [(0, True), (1, True), (3, False)])
def test_local_contrast_starts_after_zoom_one(daemon, zoom, same):
    assert (
        np.array_equal(daemon.picture(zoom, 0, 0), daemon.picture(zoom, 0, 0, contrast="world"))
        is same
    )


def test_high_ground_rises_up_the_picture(daemon):
    """The plain definition: each sample paints its column downwards, from north to south."""
    window = tile_window(65536, 1, 0, 0)
    z = (daemon.heights(**window, height=330).astype(float) + 2000) / 5000
    fine = np.arange(0, 329, 1 / 16)
    expected = np.zeros((256, 256))
    for column in range(256):
        heights = np.interp(fine, np.arange(330), z[:, column])
        horizon = np.minimum.accumulate((fine - 60 * heights)[::-1])[::-1]
        expected[:, column] = heights[np.searchsorted(horizon, np.arange(256), "right") - 1]
    light = 255 * np.minimum(expected + 0.1, 1)
    error = np.abs(daemon.picture(1, 0, 0, lift=60, outline=0) - light)
    assert np.quantile(error, 0.95) < 1.5  # the rest are silhouettes, which ours smooths


@pytest.mark.parametrize("zoom, x", [(z, 2**z // 3) for z in range(0, 15, 2)] + [(14, 2**37)])
def test_outline_shows_relief_at_every_zoom(daemon, zoom, x):
    inked = daemon.picture(zoom, x, x, seed=7)
    assert inked.std() > 20
    assert (daemon.picture(zoom, x, x, seed=7, outline=0) - inked > 40).mean() > 0.004


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "zoom, x, y, more",
    [
        (0, -1, -1, {}),
        (2, 1, 1, dict(lift=33.3)),
        (5, 11, 20, dict(lift=0)),
        (10, -300, 7, dict(scale=1.5)),
        (14, 2**36, -(2**36), dict(lift=150)),
    ],
    ids=str,
)
def test_four_tiles_equal_one_image(daemon, style, zoom, x, y, more):
    look = dict(style=style, seed=7, **more)
    image = daemon.get("/v1/image", **tile_window(65536, zoom, x, y, 2), **look).pixels()
    assert_same_picture(stitch(functools.partial(daemon.picture, **look), zoom, x, y), image)


@pytest.mark.parametrize("style", STYLES)
def test_strips_leave_no_seam(daemon, style):
    window = dict(spacing=50, height=300, style=style, lift=40)
    assert_same_picture(
        daemon.get("/v1/image", width=5000, **window).pixels()[:, :99],
        daemon.get("/v1/image", width=99, **window).pixels(),
    )


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("zoom", [1, 7])
def test_retina_is_the_same_picture(daemon, style, zoom):
    plain = daemon.picture(zoom, 1, 0, style=style, seed=7)
    sharp = daemon.picture(zoom, 1, 0, "@2x", style=style, seed=7)
    # From 2 m to 1 m a pixel, trees reach their full height and their shadows lengthen.
    bound = 10 if (style, zoom) == ("natural", 7) else 5
    assert np.abs(halve(halve(sharp)) - halve(plain)).mean() < bound


def test_exaggeration_multiplies_the_lift(daemon):
    assert np.array_equal(
        daemon.picture(4, 3, 3, lift=20), daemon.picture(4, 3, 3, lift=10, exaggeration=2)
    )


@pytest.mark.parametrize("view", ["map", "orbit", "camera"])
@pytest.mark.parametrize("style", ["outline", "relief", "natural"])
def test_a_picture_does_not_depend_on_the_ones_before_it(view, style):
    with Daemon("--workers", 1, "--cache-memory", 0) as lone:
        first, _, again = (
            lone.get("/v1/image", view=view, style=style, width=width).pixels()
            for width in (150, 233, 150)
        )
    assert np.array_equal(first, again)


def test_landmask_darkens_land_beside_water_across_tile_edges(daemon):
    window = tile_window(65536, 0, 0, 0)
    land = daemon.heights(x=window["x"] - 256, y=window["y"] - 256, spacing=256, width=258) > 0
    inner = land[1:-1, 1:-1]
    shore = inner & ~(land[:-2, 1:-1] & land[2:, 1:-1] & land[1:-1, :-2] & land[1:-1, 2:])
    picture = daemon.picture(0, 0, 0, style="landmask")
    colours = [np.unique(picture[mask], axis=0) for mask in (~inner, inner & ~shore, shore)]
    assert [len(colour) for colour in colours] == [1, 1, 1] and shore[0].any()
    (water,), (inland,), (coast,) = colours
    assert water[2] > water[1] and inland[1] > inland[2] and (coast < inland).all()
