"""What is particular to each of the noise algorithms."""

import numpy as np
import pytest
from scipy import ndimage, stats

from harness import Daemon, halve, stitch

FRACTALS = pytest.mark.parametrize("algorithm", ["perlin", "simplex"])


def grain(heights):
    return np.diff(heights.astype(float), 2).std()


@pytest.mark.parametrize("algorithm", ["perlin", "simplex", "diamond-square", "subdivision"])
def test_detail_goes_down_to_a_centimetre(daemon, algorithm):
    """A smooth surface's second differences fall by 4 with each zoom, and a fractal's by 2."""
    above, deepest = (
        daemon.tile(zoom, 5000 << zoom - 13, 0, algorithm=algorithm) for zoom in (13, 14)
    )
    assert 1.5 < grain(above) / grain(deepest) < 2.6
    assert grain(deepest) > 3 * np.spacing(np.abs(deepest).max())


@FRACTALS
@pytest.mark.parametrize("warp", [0, 1])
def test_explicit_octaves_depend_on_position_alone(daemon, algorithm, warp):
    world = dict(algorithm=algorithm, octaves=12, warp=warp, x=3000, y=-600)
    assert np.array_equal(
        daemon.heights(spacing=100, width=97, **world)[::3, ::3],
        daemon.heights(spacing=300, width=33, **world),
    )


@FRACTALS
def test_a_slight_warp_is_nearly_no_warp(daemon, algorithm):
    """The warped kernel is other code, so this also checks the fast one against it."""
    plain, slight, usual = (
        daemon.tile(2, 1, 1, algorithm=algorithm, warp=warp) for warp in (0, 1e-7, 1)
    )
    assert np.abs(plain - slight).max() < 0.05 and np.abs(plain - usual).max() > 200


@FRACTALS
def test_gain_and_lacunarity_set_the_roughness(daemon, algorithm):
    def roughness(**parameters):
        return grain(daemon.tile(3, 1, 1, algorithm=algorithm, **parameters))

    assert roughness(gain=0.35) < roughness() / 2 and roughness(gain=0.65) > roughness() * 2
    assert roughness(lacunarity=3) > roughness() * 2


@FRACTALS
def test_ridges_are_sharp_crests_and_billows_sharp_valleys(daemon, algorithm):
    def creases(fractal):
        heights = daemon.heights(algorithm=algorithm, fractal=fractal, octaves=1, width=512)
        return stats.skew(ndimage.laplace(heights.astype(float))[1:-1, 1:-1], axis=None)

    assert creases("ridged") < -3 and creases("billow") > 3 and abs(creases("fbm")) < 1


def waves(daemon, side=512, **parameters):
    heights = daemon.heights(algorithm="spectral", spacing=65536 / side, width=side, **parameters)
    axis = np.fft.fftfreq(side, 1 / side)
    return np.fft.fft2(heights.astype(float) - 500), np.hypot(*np.meshgrid(axis, axis))


@pytest.mark.parametrize("exponent", [-4, -1.8, -1, 0, 1, 4])
@pytest.mark.parametrize("low, high, side", [(4, 60, 512), (2, 120, 300)])
def test_the_spectrum_has_its_slope_and_band(daemon, exponent, low, high, side):
    spectrum, frequency = waves(
        daemon, side, exponent=exponent, min_frequency=low, max_frequency=high
    )
    band = (frequency >= low - 1e-9) & (frequency <= high + 1e-9)
    slope = np.polyfit(np.log(frequency[band]), np.log(np.abs(spectrum[band])), 1)[0]
    assert abs(slope - exponent) < 0.15
    assert (np.abs(spectrum[~band]) ** 2).sum() < 0.01 * (np.abs(spectrum) ** 2).sum()


def test_the_exponent_and_band_reweight_the_same_waves(daemon):
    red, frequency = waves(daemon, exponent=-2, min_frequency=1, max_frequency=40)
    blue, _ = waves(daemon, exponent=1, min_frequency=10, max_frequency=200)
    shared = (frequency > 10) & (frequency < 40)
    assert np.abs(np.angle(red[shared] / blue[shared])).max() < 0.02


def test_spectral_repeats_and_is_smooth_between_its_samples(daemon):
    def close_up(x):
        return daemon.heights(algorithm="spectral", x=x - 256, y=x - 100, spacing=4, width=200)

    assert np.array_equal(close_up(0), close_up(65536 * -12345))
    bend = np.abs(np.diff(close_up(0).astype(float), 2))
    assert bend.max() < 6 * bend.mean()  # creases would gather all the bending in a few columns


def test_diamond_square_has_no_creases_along_its_grid(daemon):
    heights = daemon.heights(
        algorithm="diamond-square",
        wavelength=64,
        roughness=0.4,
        spacing=1,
        width=1026,
        height=2048,
        x=-1,
    ).astype(float)
    bend = (np.diff(heights, 2) ** 2).mean(axis=0) ** 0.5
    assert bend[::32].mean() < 1.5 * bend.mean()  # the plain mean of four parents gives 2.7


@pytest.mark.parametrize("land", [0, 0.15, 0.5, 0.8, 1])
def test_subdivision_gives_the_share_of_land(daemon, land):
    heights = daemon.heights(algorithm="subdivision", land=land, spacing=256, width=4096)
    assert abs((heights > 0).mean() - land) <= (0.03 if 0 < land < 1 else 0)


def test_subdivision_starts_from_blocks_of_64_pixels(daemon):
    land = daemon.tile(0, 0, 0, algorithm="subdivision", side_weight=0, corner_weight=0) > 0
    assert np.array_equal(land, np.kron(land[::64, ::64], np.ones((64, 64)))) and land.std() > 0


def test_subdivision_rises_inland_and_keeps_splitting_at_the_coast(daemon):
    heights = daemon.heights(algorithm="subdivision", spacing=256, width=1024)
    inland = ndimage.distance_transform_edt(heights > 0)
    means = [heights[(inland > near) & (inland <= 3 * near + 1)].mean() for near in (0, 1, 4, 13)]
    assert all(higher > 1.3 * lower for lower, higher in zip(means, means[1:]))
    children = stitch(lambda *at: daemon.tile(*at, algorithm="subdivision"), 1, 0, 0)
    share = halve(1.0 * (children > 0))
    assert 0.005 < ((share > 0) & (share < 1)).mean() < 0.2


def test_subdivision_needs_a_sea_and_some_weight(daemon):
    get = daemon.get
    assert "below 0" in get("/v1/heightmap", algorithm="subdivision", min_elevation=0).problem(
        400, "min_elevation"
    )
    get(
        "/v1/heightmap", algorithm="subdivision", parent_weight=0, side_weight=0, corner_weight=0
    ).problem(400, "parent_weight")


def test_another_algorithms_parameter_is_refused(daemon):
    detail = daemon.get("/v1/heightmap", algorithm="Diamond_Square", gain=1).problem(400, "gain")
    assert "perlin or simplex, not diamond-square" in detail


def test_many_seeds_stay_within_the_memo_store():
    with Daemon("--memo-memory", "1M") as daemon:
        for seed in range(200):
            daemon.heights(algorithm="spectral", seed=seed, max_frequency=8, width=65)
        assert daemon.metric("memos_computed_total") == 200
        assert 2**19 < daemon.metric("memo_bytes") <= 2**20
