"""WebP, as Pillow reads it."""

import numpy as np
import pytest

PLANET = dict(algorithm="continents", seed=7)


@pytest.mark.picture
@pytest.mark.parametrize("tile", ["0/0/0", "5/9/12", "11/1500/700"])
def test_a_relief_tile_is_under_a_third_of_its_png_and_looks_like_it(daemon, tile):
    png, webp = (
        daemon.get(f"/v1/tiles/{tile}.{e}", **PLANET, style="relief") for e in ("png", "webp")
    )
    assert webp.headers["Content-Type"] == "image/webp" and len(webp.body) < len(png.body) / 3
    assert abs(webp.pixels() - png.pixels()).mean() < 5


@pytest.mark.picture
@pytest.mark.parametrize(
    "picture", [dict(width=900), dict(width=300, view="orbit", style="relief")]
)
def test_quality_100_loses_nothing_and_less_is_smaller(daemon, picture):
    best, worse = (daemon.get("/v1/image.webp", **picture, quality=q) for q in (100, 30))
    assert np.array_equal(best.image(), daemon.get("/v1/image", **picture).image().convert("RGB"))
    assert len(worse.body) < len(daemon.get("/v1/image.webp", **picture).body) < len(best.body)


@pytest.mark.parametrize("encoding", ["terrarium", "mapbox"])
@pytest.mark.parametrize("path", ["/v1/tiles/3/2/1", "/v1/heightmap"])
def test_elevations_lose_nothing_whatever_the_quality(daemon, encoding, path):
    webp = daemon.get(f"{path}.webp", encoding=encoding, quality=5)
    assert np.array_equal(webp.pixels(), daemon.get(f"{path}.png", encoding=encoding).pixels())


@pytest.mark.parametrize(
    "path,parameters,named",
    [
        ("image.webp", dict(width=4097), "width"),
        ("heightmap.webp", dict(height=4097), "height"),
        ("heightmap.webp", dict(encoding="gray16"), "encoding"),
        ("image.webp", dict(quality=101), "quality"),
        ("image.png", dict(quality=50), "quality"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(daemon, path, parameters, named):
    daemon.get(f"/v1/{path}", **parameters).problem(400, named)
