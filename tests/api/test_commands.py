"""`terraind get` and `terraind export`."""

import contextlib
import json
import os
import pty
import resource
import signal
import sqlite3
import subprocess
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from harness import BINARY, PATIENCE, environment, run, stitch, wait_until

gdal.UseExceptions()
NO_EGL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
SOFTWARE = ("--device", "software")


def export(output, *words, **options):
    return run("export", *SOFTWARE, "-o", output, *words, **options)


def tiles_in(mbtiles):
    with sqlite3.connect(mbtiles) as database:
        return {row[:3]: row[3] for row in database.execute("SELECT * FROM tiles")}


@pytest.mark.parametrize(
    "target",
    [
        "/v1/heightmap.r16?seed=0",
        "/v1/heightmap.png?width=2500&range=fit&center=coast",
        "/v1/tiles/2/1/1.png?seed=a%20b",
        "/v1/point?x=1&y=2",
        "/v1/catalog",
    ],
)
def test_get_gives_the_bytes_of_http(daemon, tmp_path, target):
    assert run("get", target, "-o", tmp_path / "out", *SOFTWARE).returncode == 0
    assert (tmp_path / "out").read_bytes() == daemon.get(target).ok().body
    assert os.listdir(tmp_path) == ["out"]


@pytest.mark.parametrize(
    "path, name, status",
    [
        ("/v1/heightmap", "a.png", 2),
        ("/v1/heightmap.f32", "a.r16", 2),
        ("/v1/point", "a.tif", 2),
        ("/v1/heightmap", "a.RAW", 0),
        ("/v1/heightmap.raw", "a.r16", 0),
        ("/v1/heightmap.f32", "a.raw", 0),
        ("/v1/heightmap", "a.png.bytes", 0),
    ],
)
def test_get_writes_no_file_under_another_formats_name(tmp_path, path, name, status):
    assert run("get", path, "width=3", "x=0", "y=0", "-o", tmp_path / name).returncode == status
    assert (tmp_path / name).exists() == (status == 0)


def test_get_takes_json_and_plain_words(daemon, tmp_path):
    body = {"requests": [{"path": "/v1/heightmap", "width": 9}]}
    (tmp_path / "batch.json").write_text(json.dumps(body))
    assert (
        run("get", "/v1/batch.zip", "--data", f"@{tmp_path}/batch.json").stdout
        == daemon.post("/v1/batch.zip", body).body
    )
    assert (
        run("get", "/v1/heightmap", "seed=1+1%", "--data", '{"width":9}').stdout
        == daemon.get("/v1/heightmap", seed="1+1%", width=9).body
    )


def test_a_refusal_is_one_line_and_leaves_the_old_file(tmp_path):
    (tmp_path / "map").write_text("old")
    refused = run("get", "/v1/heightmap?octave=3", "-o", tmp_path / "map")
    assert refused.returncode == 2
    assert refused.stderr == b'terraind: unknown parameter "octave": did you mean "octaves"?\n'
    assert (tmp_path / "map").read_text() == "old"


def test_data_needs_no_egl_but_pictures_say_that_they_do(tmp_path):
    assert len(run("get", "/v1/heightmap?width=9", env=NO_EGL).stdout) == 162
    assert (
        export(tmp_path / "a.mbtiles", "--zoom", 0, "encoding=terrarium", env=NO_EGL).returncode
        == 0
    )
    failed = export(tmp_path / "b.mbtiles", "--zoom", 0, env=NO_EGL)
    assert failed.returncode == 1 and b"no device" in failed.stderr
    assert os.listdir(tmp_path) == ["a.mbtiles"]


def test_gdal_reads_the_mbtiles_the_right_way_up(daemon, tmp_path):
    output = tmp_path / "it's ?.mbtiles"
    assert export(output, "--zoom", "0-1", "seed=7", "style=landmask").returncode == 0
    assert len(tiles_in(output)) == 5
    expected = stitch(lambda *at: daemon.picture(*at, seed=7, style="landmask"), 1, 0, 0)
    assert np.array_equal(np.dstack(gdal.Open(str(output)).ReadAsArray()[:3]), expected)


def test_an_area_and_its_mbtiles_row(daemon, tmp_path):
    area = ",".join(str(32 * n) for n in (327, 791, 328, 792))
    export(tmp_path / "one.mbtiles", "--zoom", 11, "--area", area, check=True)
    assert tiles_in(tmp_path / "one.mbtiles") == {
        (11, 327, 1256): daemon.get("/v1/tiles/11/327/791.png").body
    }


def test_a_folder_holds_the_tiles_of_any_area(daemon, tmp_path):
    export(
        f"{tmp_path}/tiles/",
        "--zoom",
        "4-5",
        "--area=-1,0,40000,4096",
        "--format",
        "r16",
        "--2x",
        "seed=7",
        check=True,
    )
    files = {str(path.relative_to(tmp_path / "tiles")): path for path in tmp_path.glob("**/*.r16")}
    assert set(files) == {f"4/{x}/0@2x.r16" for x in range(-1, 10)} | {
        f"5/{x}/{y}@2x.r16" for x in range(-1, 20) for y in (0, 1)
    }
    for name, path in files.items():
        assert path.read_bytes() == daemon.get(f"/v1/tiles/{name}", seed=7).body


@pytest.mark.parametrize("name", ["world.mbtiles", "tiles"])
def test_export_replaces_only_when_asked(tmp_path, name):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.glob("**/*") if path.is_file()}

    export(tmp_path / name, "--zoom", "0-1", check=True)
    first = contents()
    refused = export(tmp_path / name, "--zoom", 0, "seed=2")
    assert refused.returncode == 2 and b"--force" in refused.stderr and contents() == first
    export(tmp_path / name, "--zoom", 0, "seed=2", "--force", check=True)
    assert contents() != first and os.listdir(tmp_path) == [name]


def test_force_spares_a_folder_with_other_files_in_it(tmp_path):
    export(tmp_path / "tiles", "--zoom", 0, check=True)
    (tmp_path / "tiles/0/notes.txt").write_text("mine")
    assert export(tmp_path / "tiles", "--zoom", 0, "--force").returncode == 2
    assert (tmp_path / "tiles/0/notes.txt").read_text() == "mine"


def test_a_failed_get_leaves_nothing(tmp_path):
    failed = run(
        "get",
        "/v1/heightmap",
        "-o",
        tmp_path / "map.r16",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000)),
    )
    assert failed.returncode == 1 and b"cannot write" in failed.stderr
    assert os.listdir(tmp_path) == []


def test_get_shows_the_window_and_range(daemon):
    target = "/v1/heightmap.r16?width=65&range=fit&center=coast"
    got = run("get", target, check=True)
    words = got.stderr.decode().split()
    assert [word.split("=")[0] for word in words] == "x y width height spacing range".split()
    headers = daemon.get(target).headers
    assert words[-1] == f"range={headers['X-Terrain-Min']},{headers['X-Terrain-Max']}"
    assert run("get", "/v1/heightmap.r16", *words).stdout == got.stdout
    assert run("get", "/v1/catalog").stderr == b""


def test_get_keeps_the_mode_and_owner(tmp_path):
    file = tmp_path / "map"
    file.touch(0o600)
    if os.getuid() == 0:
        os.chown(file, 1234, 5678)
    before = file.stat()
    run("get", "/v1/heightmap?width=9", "-o", file, check=True)
    after = file.stat()
    assert after.st_size == 162
    assert (after.st_mode, after.st_uid, after.st_gid) == (
        before.st_mode,
        before.st_uid,
        before.st_gid,
    )


def test_a_large_get_starts_and_a_kill_leaves_nothing(tmp_path):
    entry = {"path": "/v1/heightmap", "width": 16385}
    words = ["get", "/v1/batch.tar", "--data", json.dumps({"requests": [entry] * 400})]
    assert b"--max-work" in run(*words, "--max-work", 120, "-o", tmp_path / "a.tar").stderr
    process = subprocess.Popen([BINARY, *words, "-o", tmp_path / "a.tar"], env=environment())

    def is_writing():
        assert process.poll() is None
        with contextlib.suppress(FileNotFoundError):
            files = Path(f"/proc/{process.pid}/fd").iterdir()
            return any(str(tmp_path) in os.readlink(f) and f.stat().st_size for f in files)

    try:
        wait_until(is_writing)
    finally:
        process.kill()
        process.wait()
    assert os.listdir(tmp_path) == []


def test_get_clears_away_an_abandoned_partial_file(tmp_path):
    (tmp_path / ".terraind-partial-0").write_text("half")
    run("get", "/v1/heightmap?width=9", "-o", tmp_path / "map", check=True)
    assert os.listdir(tmp_path) == ["map"]


def test_a_terminal_sees_progress(tmp_path):
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [BINARY, "export", "--zoom", "0-6", "encoding=terrarium", "-o", tmp_path / "big.mbtiles"],
        stderr=terminal,
        env=environment(),
    )
    try:
        wait_until(lambda: b"of 5461 tiles" in (shown := os.read(screen, 999)) and b"left" in shown)
        assert not (tmp_path / "big.mbtiles").exists()
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 1 and os.listdir(tmp_path) == ["big.mbtiles.partial"]
    finally:
        process.kill()


@pytest.mark.parametrize(
    "words, hint",
    [
        ([], b"--zoom"),
        (["--zoom", "6-2"], b"--zoom"),
        (["--zoom", "0-15"], b"0 to 14"),
        (["--zoom", 1, "--area", "1,2,3"], b"WEST"),
        (["--zoom", 1, "--area=-9,0,9,9"], b"folder"),
        (["--zoom", 1, "7"], b"NAME=VALUE"),
        (["--zoom", 1, "sead=7"], b'"seed"'),
    ],
    ids=str,
)
def test_bad_exports(tmp_path, words, hint):
    refused = export(tmp_path / "world.mbtiles", *words)
    assert refused.returncode == 2 and hint in refused.stderr and os.listdir(tmp_path) == []


def test_get_follows_a_link_to_a_file_that_is_not_there_yet(tmp_path):
    (tmp_path / "link.r16").symlink_to("target.r16")
    run("get", "/v1/heightmap.r16?width=3", "-o", tmp_path / "link.r16", check=True)
    assert (tmp_path / "link.r16").is_symlink() and (tmp_path / "target.r16").stat().st_size == 18


@pytest.mark.parametrize("address", ["not a url", "https://maps.example/w?key=1"])
def test_export_refuses_an_address_that_no_path_can_follow(tmp_path, address):
    result = run("export", "--zoom", 0, "-o", tmp_path / "tiles", "--url", address)
    assert result.returncode == 2 and b"--url" in result.stderr
