"""`terraind export` keeps its own work, and everyone else's."""

import contextlib
import io
import json
import os
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time

import pytest
from PIL import Image

from harness import BINARY, PATIENCE, ROOT, environment, run, wait_until

DATA = "encoding=terrarium"
DRAFT = "terraind-replacement.partial"
RELEASED = ROOT / "tests/released/0.1.0"
each_store = pytest.mark.parametrize("name", ["world.mbtiles", "tiles"])


def export(output, *words, **options):
    return run("export", "--device", "software", "-o", output, *words, **options)


def query(path, sql):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


def tiles(path):
    if path.is_file():
        return {(z, x, 2**z - 1 - row): b for z, x, row, b in query(path, "SELECT * FROM tiles")}
    return {
        tuple(map(int, re.findall(r"-?\d+", str(file.relative_to(path)))[:3])): file.read_bytes()
        for file in path.glob("[0-9]*/*/*")
    }


def metadata(path):
    if path.is_file():
        return dict(query(path, "SELECT * FROM metadata"))
    unfinished = path / "unfinished.json"
    return json.loads((unfinished if unfinished.exists() else path / "metadata.json").read_text())


def contents(folder):
    return {
        str(path.relative_to(folder)): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def pixels(png):
    return Image.open(io.BytesIO(png)).tobytes()


def assert_finished(output, expected):
    """It is just what one undisturbed run makes, with nothing left lying about."""
    made, wanted = tiles(output), tiles(expected)
    assert made.keys() == wanted.keys() and metadata(output) == metadata(expected)
    for tile, data in made.items():
        assert data == wanted[tile] or pixels(data) == pixels(wanted[tile])
    assert contents(output.parent).keys() == contents(expected.parent).keys()


def draft_of(output):
    is_file = output.suffix == ".mbtiles"
    return output.with_suffix(".mbtiles.partial") if is_file else output / DRAFT


def new_work_in(output):
    return draft_of(output) if output.suffix == ".mbtiles" else output


# A second or two of work for one worker, in few bytes.
SLOW = ("--zoom", "0-5", "--workers", 1, DATA, "range=0,1", "octaves=12")


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    made = {}

    def make(name, *words):
        if (name, words) not in made:
            made[name, words] = tmp_path_factory.mktemp("whole") / name
            export(made[name, words], *words, check=True)
        return made[name, words]

    return make


@contextlib.contextmanager
def under_way(output, work, *words):
    """An export that has been paused once `work` holds some tiles."""
    command = [BINARY, "export", "-o", output, *map(str, words)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment()) as process:

        def has_tiles():
            assert process.poll() is None
            process.send_signal(signal.SIGSTOP)
            os.waitid(os.P_PID, process.pid, os.WSTOPPED)
            # MBTiles commits by the clock.
            time.sleep(0.2)
            with contextlib.suppress(sqlite3.OperationalError):
                if count_now(work) > 0:
                    return True
            process.send_signal(signal.SIGCONT)
            return False

        try:
            wait_until(has_tiles)
            yield process
        finally:
            process.kill()


def count_now(work):
    if not work.is_file():
        return len(list(work.glob("[0-9]*/*/*")))
    # The export holds SQLite's lock, so this reads a copy, as a kill would leave it.
    with tempfile.TemporaryDirectory() as folder:
        for file in work.parent.glob(work.name + "*"):
            shutil.copy(file, folder)
        return query(f"{folder}/{work.name}", "SELECT count(*) FROM tiles")[0][0]


def stop(process, how):
    process.send_signal(how)
    process.send_signal(signal.SIGCONT)
    return process.communicate(timeout=PATIENCE)[1]


def in_mounts(folder, script):
    """Runs a script where it can mount things that nobody else sees."""
    if subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "none", folder]).returncode:
        pytest.skip("no mount namespaces")
    return subprocess.run(
        ["unshare", "-rm", "sh", "-ec", script, BINARY],
        cwd=folder,
        env=environment(),
        capture_output=True,
        timeout=PATIENCE,
    )


@each_store
def test_a_dry_run_foretells_and_writes_nothing(tmp_path, name):
    words = "--zoom", "0-4", DATA
    dry = export(tmp_path / name, *words, "--dry-run", check=True)
    assert os.listdir(tmp_path) == []
    pattern = rb"341 tiles to make: about ([\d.]+) MB and [\d.]+ (seconds|minutes)\n"
    megabytes = float(re.fullmatch(pattern, dry.stderr)[1])
    assert re.match(pattern, export(tmp_path / name, *words, check=True).stderr)
    assert 0.6 < sum(map(len, tiles(tmp_path / name).values())) / 1e6 / megabytes < 1.6
    before = contents(tmp_path)
    dry = export(tmp_path / name, "--zoom", "0-5", DATA, "--dry-run", "--resume", check=True)
    assert b"1024 tiles to make (341 there already)" in dry.stderr
    assert contents(tmp_path) == before


def test_what_cannot_fit_is_refused(tmp_path):
    words = "--zoom", "0-14", "--format", "f32", "--2x"
    refused = export(tmp_path / "tiles", *words)
    assert refused.returncode == 2 and b"375 TB will not fit" in refused.stderr
    dry = export(tmp_path / "tiles", *words, "--dry-run", check=True)
    assert b"357913941 tiles" in dry.stderr and b"would be refused" in dry.stderr
    assert os.listdir(tmp_path) == []


def test_only_the_max_work_flag_limits_it(tmp_path):
    words = tmp_path / "tiles", "--zoom", "0-3", DATA
    refused = export(*words, "--max-work", 0.001)
    assert refused.returncode == 2 and b"--max-work" in refused.stderr
    export(*words, env={"TERRAIND_MAX_WORK": "0.001"}, check=True)


def test_the_current_folder_stays_itself(tmp_path):
    (tmp_path / "lost+found").mkdir()
    before = tmp_path.stat().st_ino
    export(".", "--zoom", "0-1", DATA, cwd=tmp_path, check=True)
    export(".", "--zoom", 0, DATA, "seed=2", "--force", cwd=tmp_path, check=True)
    assert tmp_path.stat().st_ino == before
    assert sorted(os.listdir(tmp_path)) == ["0", "lost+found", "metadata.json", "tile.json"]


def test_mount_points(tmp_path):
    done = in_mounts(
        tmp_path,
        f"""mkdir volume out; touch a b out/w.mbtiles out/h.r16
        mount --bind volume out; "$0" export --zoom 1 {DATA} -o out
        "$0" export --zoom 0 {DATA} seed=2 --force -o out; umount out
        mount --bind a out/w.mbtiles; "$0" export --zoom 1 {DATA} -o out/w.mbtiles
        mount --bind b out/h.r16; "$0" get /v1/heightmap width=9 -o out/h.r16""",
    )
    assert done.returncode == 0, done.stderr
    assert list(tiles(tmp_path / "volume")) == [(0, 0, 0)] and len(tiles(tmp_path / "a")) == 4
    assert (tmp_path / "b").stat().st_size == 162
    assert sorted(os.listdir(tmp_path / "out")) == ["h.r16", "w.mbtiles"]


@each_store
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_it_goes_on_where_it_was_stopped(tmp_path, whole, name, how):
    output = tmp_path / name
    work = new_work_in(output)
    with under_way(output, work, *SLOW) as process:
        for flag in "--resume", "--force":
            second = export(output, *SLOW, flag)
            assert second.returncode == 1 and b"another export is using" in second.stderr
        assert (b"--resume" in stop(process, how)) == (how == signal.SIGINT)
    assert not output.is_file() and not (output / "metadata.json").exists()
    for words, hint in [
        (SLOW, b"an unfinished export"),
        ((*SLOW, "seed=2", "--resume"), b"its seed is"),
        ((*SLOW[2:], "--zoom", "0-2", "--resume"), b"yet to finish --zoom 0-5"),
    ]:
        refused = export(output, *words)
        assert refused.returncode == 2 and hint in refused.stderr
    kept = len(tiles(work))
    assert 0 < kept < 1365 and "unfinished" in metadata(work)
    assert b"wrote %d tiles" % (1365 - kept) in export(output, *SLOW, "--resume").stderr
    assert_finished(output, whole(name, *SLOW))


@each_store
def test_a_full_disk_keeps_the_finished_tiles(tmp_path, whole, name):
    words = "--zoom", "0-4", "--workers", 1, DATA
    command = f'"$0" export {" ".join(map(str, words))} -o disk/{name}'
    # The disk shrinks once the export has begun.
    failed = in_mounts(
        tmp_path,
        f"""mkdir disk; mount -t tmpfs -o size=200M none disk
        {command} 2>log &
        until test -e disk/tiles -o -e disk/{name}.partial
        do kill -0 $!; sleep .01; done; kill -STOP $!
        mount -o remount,size=$(($(du -sk disk | cut -f1) + 3000))k disk
        sleep 1.1; kill -CONT $!; wait $! || cp -r disk out""",
    )
    log = (tmp_path / "log").read_text()
    assert "cannot write" in log and "--resume" in log, (log, failed.stderr)
    output = tmp_path / "out" / name
    assert len(tiles(new_work_in(output))) > 10
    export(output, *words, "--resume", check=True)
    assert_finished(output, whole(name, *words))


def test_a_tile_that_was_cut_short_is_made_again(tmp_path, whole):
    output, words = tmp_path / "tiles", ("--zoom", "0-1", "--format", "f32")
    failed = export(
        output, *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))
    )
    assert failed.returncode == 1 and os.listdir(output) == ["unfinished.json"]
    (output / "1/0").mkdir(parents=True)
    (output / "1/0/0.f32").touch()
    export(output, *words, "--resume", check=True)
    assert_finished(output, whole("tiles", *words))


@each_store
@pytest.mark.parametrize("flag", ["--resume", "--force"])
def test_it_gains_zooms(tmp_path, whole, name, flag):
    output = tmp_path / name
    export(output, "--zoom", "0-2", DATA, check=True)
    refused = export(output, "--zoom", 3, DATA)
    assert refused.returncode == 2 and b"--resume" in refused.stderr
    export(output, "--zoom", 3, DATA, flag, check=True)
    assert_finished(output, whole(name, "--zoom", "0-3", DATA))


@each_store
def test_it_gains_area_and_makes_nothing_twice(tmp_path, whole, name):
    output, words = tmp_path / name, ("--zoom", "7-8", DATA, "--area")
    export(output, *words, "3072,0,10240,512", check=True)
    export(output, *words, "0,512,4096,1024", "--resume", check=True)
    expected = whole(name, *words, "0,0,10240,1024")
    assert metadata(output) == metadata(expected)
    for count in 200 - 70 - 40, 0:
        added = export(output, *words, "0,0,10240,1024", "--resume", check=True)
        assert b"wrote %d tiles" % count in added.stderr
    assert_finished(output, expected)


@each_store
@pytest.mark.parametrize(
    "word, hint", [("seed=8", b"its seed is 7, not 8"), ("--2x", b"its --2x is off, not on")]
)
def test_resume_names_the_difference(tmp_path, name, word, hint):
    export(tmp_path / name, "--zoom", 0, DATA, "seed=7", check=True)
    before = contents(tmp_path)
    seed = [] if "seed" in word else ["seed=7"]
    refused = export(tmp_path / name, "--zoom", 1, DATA, *seed, word, "--resume")
    assert refused.returncode == 2 and hint in refused.stderr and contents(tmp_path) == before


@pytest.mark.parametrize("name", ["revision", "style_revision", "view_revision"])
def test_revisions_are_not_mixed(tmp_path, name):
    output = tmp_path / "world.mbtiles"
    export(output, "--zoom", 0, check=True)
    query(output, f"UPDATE metadata SET value = '99' WHERE name = '{name}'")
    refused = export(output, "--zoom", 1, "--resume")
    assert refused.returncode == 2 and f"its {name} is 99".encode() in refused.stderr


@pytest.mark.parametrize("name", ["export", "export.mbtiles"])
def test_an_export_of_the_first_release_gains_a_zoom(tmp_path, name):
    output = tmp_path / name
    (shutil.copytree if name == "export" else shutil.copy)(RELEASED / name, output)
    old, described = tiles(output), metadata(output)
    words = [f"{key}={value}" for key, value in json.loads(described["parameters"]).items()]
    words = [word.replace("=False", "=false") for word in words]
    assert b"--2x is off" in export(output, "--zoom", 0, *words, "--resume", "--2x").stderr
    export(output, "--zoom", 0, *words, "--resume", check=True)
    assert tiles(output).items() > old.items() and (0, 0, 0) in tiles(output)
    assert metadata(output)["minzoom"] == "0" and metadata(output)["bounds"].startswith("-180,")
    assert metadata(output)["maxzoom"] == described["maxzoom"]


@pytest.mark.parametrize("world", ["warp=0", "warp=1", "algorithm=simplex"])
def test_an_earlier_revision_is_resumed_only_if_its_bits_are_the_same(tmp_path, world):
    export(tmp_path, "--zoom", 0, DATA, world, check=True)
    old = dict(metadata(tmp_path), revision="1")
    old["parameters"] = json.dumps(dict(json.loads(old["parameters"]), revision=1))
    (tmp_path / "metadata.json").write_text(json.dumps(old))
    resumed = export(tmp_path, "--zoom", 1, DATA, world, "--resume")
    assert (resumed.returncode == 0) == (world == "warp=0")
    assert (b"revision is 1, not 2" in resumed.stderr) == (world != "warp=0")


@each_store
def test_the_old_export_outlives_a_failed_replacement(tmp_path, whole, name):
    output = tmp_path / name
    export(output, "--zoom", 6, "--area", "0,0,9,9", DATA, "seed=old", check=True)
    output.chmod(0o700)
    old = tiles(output), metadata(output)
    with under_way(output, draft_of(output), *SLOW, "--force") as process:
        stop(process, signal.SIGKILL)
    assert (tiles(output), metadata(output)) == old
    assert export(output, *SLOW, "--resume").returncode == 2
    assert b"there already" in export(output, *SLOW, "--force", "--resume", check=True).stderr
    assert_finished(output, whole(name, *SLOW))
    assert output.stat().st_mode & 0o777 == 0o700


@each_store
def test_force_clears_away_unfinished_work(tmp_path, whole, name):
    output = tmp_path / name
    with under_way(output, new_work_in(output), *SLOW) as process:
        stop(process, signal.SIGKILL)
    export(output, "--zoom", 0, DATA, "--force", check=True)
    assert_finished(output, whole(name, "--zoom", 0, DATA))


@each_store
def test_exports_that_start_together_do_not_mix(tmp_path, whole, name):
    words = {seed: ("--zoom", "0-2", DATA, f"seed={seed}") for seed in "abcd"}
    processes = {
        seed: subprocess.Popen([BINARY, "export", "-o", tmp_path / name, *own], env=environment())
        for seed, own in words.items()
    }
    (winner,) = [seed for seed, process in processes.items() if process.wait(PATIENCE) == 0]
    assert_finished(tmp_path / name, whole(name, *words[winner]))


@pytest.mark.parametrize("flag", ["--force", "--resume"])
@pytest.mark.parametrize(
    "name, file",
    [
        ("a.mbtiles", "a.mbtiles"),
        ("a.mbtiles", "a.mbtiles.partial"),
        ("a.mbtiles", "a.mbtiles/0"),
        ("tiles", "tiles"),
        ("tiles", "tiles/0/0/0.png"),
        ("tiles", "tiles/metadata.json"),
    ],
)
def test_nothing_foreign_is_touched(tmp_path, flag, name, file):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    query(tmp_path / file, "PRAGMA journal_mode=WAL")
    query(tmp_path / file, "CREATE TABLE metadata AS SELECT 'generator' name, 'tippecanoe' value")
    before = contents(tmp_path)
    assert export(tmp_path / name, "--zoom", 0, DATA, flag).returncode == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize("file", ["index.html", "0/0/0.jpg", "0/0/00.png", "2024/1/1.png"])
def test_files_added_to_an_export_stay(tmp_path, file):
    export(tmp_path, "--zoom", 0, DATA, check=True)
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text("mine")
    refused = export(tmp_path, "--zoom", 0, DATA, "seed=2", "--force")
    assert refused.returncode == 2 and file[:4].encode() in refused.stderr
    export(tmp_path, "--zoom", 1, DATA, "--resume", check=True)
    assert (tmp_path / file).read_text() == "mine"


@pytest.mark.parametrize(
    "name, format, hint",
    [
        ("t.mbtiles", "tif", b"MBTiles cannot hold tif"),
        ("t.mbtiles", "r16", b"MBTiles cannot hold r16"),
        ("w.gpkg", "png", b".gpkg"),
        ("w.ZIP", "png", b".ZIP"),
        ("w.tif", "tif", b".tif"),
    ],
)
def test_a_target_that_cannot_hold_the_tiles(tmp_path, name, format, hint):
    refused = export(tmp_path / name, "--zoom", 0, "--format", format)
    assert refused.returncode == 2 and hint in refused.stderr and os.listdir(tmp_path) == []


@pytest.mark.parametrize("name", ["world.v2", "world.png/"])
def test_a_folder_may_have_a_dot_in_its_name(tmp_path, name):
    export(f"{tmp_path}/{name}", "--zoom", 0, DATA, check=True)
    assert len(tiles(tmp_path / name)) == 1
