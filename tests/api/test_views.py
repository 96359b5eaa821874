"""The orbit and camera views."""

import numpy as np
import pytest
from scipy import ndimage

from harness import Daemon, catalog

pytestmark = pytest.mark.picture
CATALOG = catalog()
SEA = dict(min_elevation=-900, max_elevation=-100)


def draw(daemon, view, width=320, height=200, **parameters):
    reply = daemon.get("/v1/image", view=view, width=width, height=height, **parameters)
    return np.asarray(reply.image().convert("RGB")).astype(int)


def block_of(picture):
    return np.abs(picture - picture[0, 0]).max(axis=2) > 2


def sky_of(daemon, **camera):
    """A normal map's sky is the only thing in it that looks the same over any ground."""
    ours, over_sea = (
        draw(daemon, "camera", style="normal", **camera, **world) for world in ({}, SEA)
    )
    return (np.abs(ours - over_sea).max(axis=2) <= 1) & (over_sea[..., 2] < 245)


@pytest.mark.parametrize("view", ["orbit", "camera"])
@pytest.mark.parametrize("style", CATALOG["styles"])
@pytest.mark.parametrize("algorithm", CATALOG["algorithms"])
def test_every_style_draws_every_algorithm(daemon, view, style, algorithm):
    picture = draw(
        daemon,
        view,
        96,
        64,
        style=style,
        algorithm=algorithm,
        center="coast",
        span=30000,
        **dict(far=20000) if view == "camera" else {},
    )
    assert picture.shape == (64, 96, 3) and len(np.unique(picture)) > 25


@pytest.mark.parametrize("view", CATALOG["views"])
@pytest.mark.parametrize("style, mode", [("outline", "L"), ("hillshade", "L"), ("relief", "RGB")])
def test_a_grey_style_gives_a_grey_file_in_any_view(daemon, view, style, mode):
    assert daemon.get("/v1/image", view=view, style=style, width=32).image().mode == mode


@pytest.mark.parametrize("size", [(300, 300), (900, 40), (40, 900)], ids=str)
@pytest.mark.parametrize(
    "pose",
    [
        {},
        dict(tilt=0, rotate=0),
        dict(tilt=90, rotate=200),
        dict(tilt=30, rotate=-70, exaggeration=20),
    ],
    ids=str,
)
def test_the_block_fits_the_frame_and_has_no_holes(daemon, size, pose):
    block = block_of(draw(daemon, "orbit", *size, style="normal", spacing=60, **pose))
    assert not (block[0].any() or block[-1].any() or block[:, 0].any() or block[:, -1].any())
    assert max(block.any(axis=0).mean(), block.any(axis=1).mean()) > (
        0.85 if min(size) > 99 else 0.5
    )
    if "exaggeration" not in pose:  # spikes have gaps between them
        assert np.array_equal(ndimage.binary_fill_holes(block), block)


@pytest.mark.parametrize("rotate", [0, 90, 180])
def test_from_overhead_high_ground_is_bright_and_in_its_place(daemon, rotate):
    picture = draw(daemon, "orbit", 300, 300, tilt=0, rotate=rotate, outline=0)[9:-9, 9:-9, 0]
    heights = np.rot90(daemon.heights(width=282), rotate // 90)
    assert np.corrcoef(picture.ravel(), heights.ravel())[0, 1] > 0.98


@pytest.mark.parametrize("exponent", [-2, -1, 1])
def test_from_the_side_high_ground_is_high(daemon, exponent):
    picture = draw(
        daemon,
        "orbit",
        400,
        400,
        tilt=90,
        rotate=0,
        outline=0,
        exaggeration=8,
        algorithm="spectral",
        exponent=exponent,
        max_frequency=12,
    )
    ground = ndimage.binary_erosion(picture[..., 0] > 130, iterations=2)  # the sides are darker
    assert np.corrcoef(np.nonzero(ground)[0], picture[ground][:, 0])[0, 1] < -0.95


def test_the_block_has_soil_sides_and_smooth_edges(daemon):
    picture = draw(daemon, "orbit", 400, 400, style="landmask", land=1, algorithm="subdivision")
    assert (picture[..., 0] > picture[..., 1] + 10).mean() > 0.01
    flat = draw(daemon, "orbit", 400, 400, style="landmask", tilt=0, rotate=10, **SEA)[..., 2]
    between = (flat > flat[0, 0] + 15) & (flat < flat[200, 200] - 15)
    assert between.sum() > 600


def test_bands_of_a_large_picture_join(daemon):
    picture = draw(
        daemon, "camera", 2048, 1100, style="hillshade", pitch=-40, octaves=4, altitude=9000
    )
    steps = np.abs(np.diff(picture[..., 0], axis=0)).mean(axis=1)
    assert steps[1016:1032].max() < 2 * steps[900:1000].max()


@pytest.mark.parametrize("pitch, fov", [(0, 50), (-15, 50), (20, 90)])
def test_the_sea_is_level_and_the_horizon_is_where_it_should_be(daemon, pitch, fov):
    picture = draw(daemon, "camera", style="normal", altitude=2, pitch=pitch, fov=fov, **SEA)
    horizon = round(100 + 100 * np.tan(np.radians(pitch)) / np.tan(np.radians(fov / 2)))
    assert np.abs(picture[horizon + 3 :] - [128, 128, 255]).max() <= 2
    assert (picture[: horizon - 2, :, 2] < 245).all()


@pytest.mark.parametrize("heading", [0, 90, 217])
def test_looking_down_shows_the_map_with_the_heading_up(daemon, heading):
    picture = draw(
        daemon,
        "camera",
        200,
        200,
        style="landmask",
        x=9000,
        y=4000,
        pitch=-90,
        fov=90,
        altitude=20000,
        heading=heading,
        exaggeration=0,
        far=5e6,
    )
    heights = daemon.heights(center="9000,4000", spacing=200, width=300)
    expected = ndimage.rotate(heights, heading, reshape=False)[50:-50, 50:-50] > 0
    assert ((picture[..., 1] > picture[..., 2]) == expected).mean() > 0.95


@pytest.mark.parametrize(
    "camera",
    [
        dict(altitude=2),
        dict(altitude=10000, heading=133),
        dict(altitude=50, pitch=-50, fov=110),
        dict(altitude=2, x=5e11, y=-5e11, heading=300),
        dict(altitude=300, width=900, height=90),
    ],
    ids=str,
)
def test_no_sky_shows_through_the_ground(daemon, camera):
    sky = sky_of(daemon, **{"width": 480, "height": 270, **camera})
    skyline = (~sky).cumsum(axis=0)
    assert (~sky).mean() > 0.3 and not (sky & (skyline > 25)).any()


def test_close_detail_is_as_good_far_from_the_origin(daemon):
    def detail(x):
        ground = draw(
            daemon, "camera", style="hillshade", altitude=2, pitch=-60, x=x, min_elevation=1
        )
        return np.abs(np.diff(ground[..., 0])).mean()

    assert 0.6 < detail(5e11) / detail(0) < 1.6 and detail(0) > 0.5


def test_no_ring_shows_where_the_detail_changes(daemon):
    picture = draw(
        daemon,
        "camera",
        500,
        500,
        style="normal",
        pitch=-90,
        fov=120,
        altitude=100,
        exaggeration=1,
        min_elevation=2000,
        far=1e6,
    )
    radius = np.hypot(*(np.indices((499, 499)) - 249)).astype(int)
    grain = np.abs(np.diff(picture[..., 0])[1:]) + np.abs(np.diff(picture[..., 1], axis=0)[:, 1:])
    by_ring = ndimage.mean(grain, radius, np.arange(30, 245))
    assert np.abs(np.log(by_ring / ndimage.uniform_filter1d(by_ring, 15))).max() < 0.25


def test_the_camera_stands_at_x_and_y_or_at_center(daemon):
    assert np.array_equal(
        draw(daemon, "camera", x=500, y=-70), draw(daemon, "camera", center="500,-70", span=9)
    )


@pytest.mark.parametrize("view", ["orbit", "camera"])
def test_what_these_views_refuse(daemon, view):
    assert "/v1/image" in daemon.get("/v1/tiles/0/0/0.png", view=view).problem(400, "view")
    assert "4096" in daemon.get("/v1/image", view=view, width=4097, height=9).problem(400, "width")
    assert "view map" in daemon.get("/v1/image", view=view, lift=3).problem(400, "lift")


@pytest.mark.threads
def test_tiles_keep_flowing_while_views_are_drawn():
    with Daemon("--workers", 2) as daemon:
        views = [daemon.connect() for _ in range(3)]
        for seed, connection in enumerate(views):
            connection.request("GET", f"/v1/image?view=camera&style=relief&width=1400&seed={seed}")
        for x in range(10):
            daemon.tile(5, x, 0)
        assert daemon.metric("jobs") >= 2
        assert [connection.getresponse().status for connection in views] == [200] * 3
