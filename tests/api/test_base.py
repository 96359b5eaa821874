"""`base`: the user's own heightmap, as a PNG of any kind, in a request, a preset or a file."""

import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import hydrology
from harness import Daemon, run
from sketches import as_base, data_url, png_of, post_layers, shrunk, square


def hills(side, seed=1):
    """From 0 to 1, and full of hollows."""
    noise = np.random.default_rng(seed).normal(size=(side, side))
    heights = sum(ndimage.gaussian_filter(noise, side / n) / n**2 for n in (6, 12, 24, 48))
    return (heights - heights.min()) / np.ptp(heights)


def error_of(made, base):
    return np.sqrt(np.mean((made - base) ** 2)) / np.ptp(base)


def roughness(heights):
    return (ndimage.gaussian_filter(heights, 1) - ndimage.gaussian_filter(heights, 3)).std()


@pytest.mark.parametrize("landscape", ["mountains", "hills", "alpine"])
@pytest.mark.survey
def test_ground_that_was_shrunk_comes_back_as_rough(daemon, landscape):
    real = post_layers(
        daemon,
        "elevation",
        algorithm="continents",
        landscape=landscape,
        center="land",
        nth=2,
        spacing=90,
        width=512,
        lakes=0,
    )
    small = shrunk(real, 8)
    made = square(daemon, "elevation", extent=512 * 90, **as_base(small))
    blurred = ndimage.zoom(small, 8, grid_mode=True, mode="nearest")
    print(f"\n{landscape}: {roughness(made) / roughness(real):.2f} as rough")
    assert error_of(shrunk(made, 8), small) < 0.02
    assert 1.2 * roughness(blurred) < roughness(made) < 1.4 * roughness(real)


@pytest.mark.parametrize("side", [20, 64, 100, 256, 513, 1024])
@pytest.mark.parametrize("low, high", [(0, 700), (3000, 3300), (-150, 400)])
@pytest.mark.survey
def test_any_size_keeps_its_heights_and_drains(daemon, side, low, high):
    base = low + (high - low) * np.round(hills(side) * 4095) / 4095
    world, times = as_base(base), max(1024 // side, 1)
    if len(world["base"]) > 10**6:
        world["base"] = data_url(png_of(np.round(hills(side) * 255).astype("u1")))
    assert (
        error_of(
            shrunk(square(daemon, "elevation", side * times, sea="floor", **world), times), base
        )
        < 0.02
    )
    assert error_of(square(daemon, "elevation", side, sea="floor", **world), base) < 0.02
    for spacing in 30, 1, 0.01:
        surface = post_layers(
            daemon, "elevation", center="mountains", spacing=spacing, width=300, **world
        )
        assert not hydrology.closed_hollows(surface).any()
        assert len(np.unique(surface)) > 100


def with_chunk(png, name, body):
    chunk = struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
    return png[:33] + chunk + png[33:]


def test_every_kind_of_png_gives_the_same_ground(daemon):
    greys = np.round(hills(64) * 255).astype("u1")
    image = Image.fromarray(greys)
    kinds = [png_of(image.convert(mode)) for mode in ("L", "LA", "RGB", "RGBA", "P")]
    kinds.append(with_chunk(kinds[2], b"gAMA", struct.pack(">I", 45455)))
    first, *others = (
        square(
            daemon, "elevation", 128, algorithm="region", base=data_url(png), base_range="10,520"
        )
        for png in kinds
    )
    assert all(np.array_equal(first, other) for other in others)
    assert error_of(shrunk(first, 2), 10 + 2.0 * greys) < 0.02


def test_eight_bits_leave_no_terraces(daemon):
    ramp = np.tile(np.linspace(100, 120, 256).round().astype("u1"), (256, 1))
    heights = square(
        daemon,
        "elevation",
        256,
        algorithm="region",
        base=data_url(png_of(ramp)),
        base_range="0,2550",
        lakes=0,
    )
    rises = np.diff(heights.mean(axis=0))[20:-20]
    assert rises.max() < 3 * rises.mean()


def test_black_is_the_sea_by_default_and_a_wide_picture_is_stretched(daemon):
    greys = np.tile(np.linspace(-100, 255, 300).clip(0).astype("u1"), (40, 1))
    heights = square(daemon, "elevation", 100, algorithm="region", base=data_url(png_of(greys)))
    assert (heights[:, :26] == 0).all() and (heights[:, 32:] > 0).all()


def test_a_guide_draws_on_a_base(daemon):
    world = as_base(200 + 300 * hills(128))
    lake = dict(kind="lake", points=[[2000, 2000]], radius=400)
    (plain, _), (drawn, water) = (
        square(daemon, "elevation,water", 128, **world, **more) for more in ({}, dict(guide=[lake]))
    )
    assert water[31, 31] > 1 and error_of(drawn[80:, 80:], plain[80:, 80:]) < 0.05


SOUND = png_of(np.round(hills(40) * 255).astype("u1"))


def with_header(width, height, depth=8, colour=0):
    body = b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, 0)
    return SOUND[:12] + body + struct.pack(">I", zlib.crc32(body)) + SOUND[33:]


@pytest.mark.parametrize(
    "request_, blamed, hint",
    [
        (dict(base=data_url(b"II*\0 a TIFF, of some length or other")), "base", "must be a PNG"),
        (dict(base=data_url(SOUND[:-200])), "base", "cut short"),
        (dict(base=data_url(SOUND[:200] + b"?" + SOUND[201:])), "base", "damaged"),
        (dict(base=data_url(with_header(4098, 9))), "base", "4097 pixels a side"),
        (dict(base=data_url(with_header(4000, 4000, 16, 6))), "base", "unpack to 64 MiB"),
        (dict(base="@/etc/hostname"), "base", "cannot name a file"),
        (dict(base="http://127.0.0.1:9/a.png"), "base", "data: URL"),
        (dict(base="@" + "0" * 32), "base", "may have changed"),
        (dict(base=data_url(SOUND), base_range="9,1"), "base_range", "MAX above MIN"),
        (dict(base=data_url(SOUND), base_range="0,900", max_elevation=500), "base_range", "widen"),
        (dict(base_range="0,9"), "base_range", "needs a base"),
        (dict(base=data_url(SOUND), algorithm="island"), "base", "region"),
    ],
)
def test_a_base_that_cannot_be_used_is_refused(daemon, request_, blamed, hint):
    assert hint in daemon.post("/v1/heightmap", {"algorithm": "region", **request_}).problem(
        400, blamed
    )


def test_two_bases_never_share_a_result(daemon):
    greys = np.round(hills(64) * 255).astype("u1")
    other = greys.copy()
    other[-1, -1] ^= 64
    one, two = (
        daemon.post("/v1/tiles/0/0/0.f32", dict(algorithm="region", base=data_url(png_of(g)))).ok()
        for g in (greys, other)
    )
    assert one.headers["ETag"] != two.headers["ETag"] and one.body != two.body


def test_a_file_on_the_command_line_is_the_same_as_its_url(daemon, tmp_path):
    (tmp_path / "my land.png").write_bytes(SOUND)
    wanted = (
        daemon.post("/v1/tiles/1/1/0.f32", dict(algorithm="region", base=data_url(SOUND))).ok().body
    )
    named = "algorithm=region", "base=@my land.png"
    assert run("get", "/v1/tiles/1/1/0.f32", *named, cwd=tmp_path).stdout == wanted
    run("export", "--zoom", "1", "--format", "f32", "-o", "tiles", *named, cwd=tmp_path)
    assert (tmp_path / "tiles/1/1/0.f32").read_bytes() == wanted
    (tmp_path / "my land.png").write_bytes(png_of(np.round(hills(40, 2) * 255).astype("u1")))
    again = run(
        "export", "--zoom", "2", "--format", "f32", "--resume", "-o", "tiles", *named, cwd=tmp_path
    )
    assert again.returncode == 2 and b"base" in again.stderr
    missing = run("get", "/v1/heightmap", "algorithm=region", "base=@gone.png", cwd=tmp_path)
    assert missing.returncode != 0 and b"gone.png" in missing.stderr


def test_a_presets_changed_file_never_serves_old_tiles(tmp_path):
    config = tmp_path / "terraind.json"
    config.write_text(
        json.dumps({"presets": {"mine": {"algorithm": "region", "base": "@land.png"}}})
    )
    seen = []
    for seed in 1, 2:
        (tmp_path / "land.png").write_bytes(png_of(np.round(hills(40, seed) * 255).astype("u1")))
        with Daemon("--config", config, "--cache-dir", tmp_path / "cache") as daemon:
            (template,) = daemon.get("/v1/tile.json", preset="mine").ok().json()["tiles"]
            path = template.removeprefix(daemon.base).format(z=1, x=0, y=1)
            tile = daemon.get("/v1/tiles/1/0/1.png", preset="mine").ok().body
            assert daemon.get(path).ok().body == tile and len(path) < 600
            assert b"land.png" not in daemon.get("/v1/catalog").body
            for old_path, old_tile in seen:
                assert tile != old_tile and "may have changed" in daemon.get(old_path).problem(
                    400, "base"
                )
            seen.append((path, tile))


def test_tiles_of_a_base_need_a_preset(daemon):
    reply = daemon.post("/v1/tile.json", dict(algorithm="region", base=data_url(SOUND)))
    assert "preset" in reply.problem(400, "base")


def test_a_batch_cannot_multiply_a_base_without_end(daemon):
    defaults = dict(as_base(hills(300)), path="/v1/heightmap.r16", width=2)
    assert daemon.post("/v1/batch.tar", dict(defaults=defaults, requests=[{}] * 3)).ok()
    assert "split it" in daemon.post(
        "/v1/batch.tar", dict(defaults=defaults, requests=[{}] * 900)
    ).problem(400, "requests")


def test_a_large_base_keeps_its_own_fine_detail(tmp_path):
    world = "algorithm=continents", "landscape=mountains", "center=land", "lakes=0", "sea=flat"
    real = np.frombuffer(
        run("get", "/v1/heightmap.f32?width=1024&spacing=30", *world).stdout, "<f4"
    ).reshape(1024, 1024)
    (tmp_path / "real.png").write_bytes(png_of(np.round(real / 6000 * 65535).astype("<u2")))
    named = "algorithm=region", "base=@real.png", "base_range=0,6000", "extent=30720", "sea=flat"
    reply = run("get", "/v1/heightmap.f32?width=1024&spacing=30&x=15&y=15", *named, cwd=tmp_path)
    made = np.frombuffer(reply.stdout, "<f4").reshape(1024, 1024)
    finest = [(a - ndimage.gaussian_filter(a, 1.5)).ravel() for a in (real, made)]
    print(f"\nthe finest detail correlates by {np.corrcoef(finest)[0, 1]:.2f}")
    assert error_of(made, real) < 0.02 and np.corrcoef(finest)[0, 1] > 0.6
    assert not hydrology.closed_hollows(made).any()
