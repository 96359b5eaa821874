"""The cache on disk. With one worker, a result is written before the next request is looked at."""

import ctypes
import itertools
import random
import resource
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path

import pytest

from harness import BINARY, Daemon, wait_until

DATABASE = "terraind-cache.sqlite"


def cached_in(folder, *flags, **options):
    return Daemon("--cache-dir", folder, "--cache-memory", 0, "--workers", 1, *flags, **options)


def target(x):
    return f"/v1/tiles/9/{x}/0.r16?warp=1"


def size_of(folder):
    return sum(file.stat().st_size for file in folder.iterdir())


@pytest.fixture
def origins(daemon):
    """Where some tiles came from, once they are known to be right."""

    def fetch(source, columns):
        replies = [source.get(target(x)).ok() for x in columns]
        assert all(reply.body == daemon.get(target(x)).body for x, reply in zip(columns, replies))
        return [reply.headers["X-Cache"] for reply in replies]

    return fetch


@pytest.fixture
def folder(tmp_path, origins):
    """A cache that holds tiles 0 to 7."""
    with cached_in(tmp_path / "cache") as first:
        assert origins(first, range(8)) == ["miss"] * 8
    return tmp_path / "cache"


def test_results_outlive_the_process_with_their_headers(tmp_path):
    request = "/v1/heightmap?width=99&range=fit&center=coast"
    with Daemon("--cache-dir", tmp_path) as first:
        made = first.get(request).ok()
    with Daemon("--cache-dir", tmp_path) as second:
        found, again = second.get(request).ok(), second.get(request).ok()
        assert second.metric("generated_total") == second.metric("samples_total") == 0
    assert [reply.headers["X-Cache"] for reply in (made, found, again)] == ["miss", "disk", "hit"]
    assert found.body == made.body
    for name in "ETag", "X-Terrain-X", "X-Terrain-Min", "X-Terrain-Max":
        assert found.headers[name] == made.headers[name]


def test_what_is_cheaper_to_make_is_not_stored(tmp_path):
    with cached_in(tmp_path) as cached:
        for path, origin in (
            ("0.r16", "miss"),
            ("0.png", "disk"),
            ("0.f32?algorithm=island", "disk"),
        ):
            *_, again = (cached.get(f"/v1/tiles/2/1/{path}").ok() for _ in range(2))
            assert again.headers["X-Cache"] == origin, path


def test_a_range_comes_from_the_disk(daemon, folder):
    with cached_in(folder) as second:
        reply = second.get(target(1), {"Range": "bytes=1000-1999"})
    assert (reply.status, reply.headers["X-Cache"]) == (206, "disk")
    assert reply.body == daemon.get(target(1)).body[1000:2000]


def test_it_is_bounded_and_drops_the_least_recently_used(tmp_path, origins):
    with cached_in(tmp_path, "--cache-disk", "4M") as small:
        origins(small, [0])
        for x in range(1, 80):
            assert origins(small, [x, 0]) == ["miss", "disk"]
            assert size_of(tmp_path) <= 4 << 20
        assert origins(small, [65, 1]) == ["disk", "miss"]
        assert small.metric("disk_bytes") > 2 << 20 and small.metric("disk_errors_total") == 0


def test_a_lower_limit_shrinks_it_and_keeps_the_order_of_use(tmp_path, origins):
    with cached_in(tmp_path) as large:
        origins(large, [*range(60), 0])
    with cached_in(tmp_path, "--cache-disk", "4M") as small:
        assert size_of(tmp_path) <= 4 << 20
        assert origins(small, [0, 59, 1]) == ["disk", "disk", "miss"]


def test_it_survives_being_killed_while_it_writes(tmp_path, origins):
    def fetch_until_killed(victim, columns):
        with pytest.raises((OSError, HTTPException)):
            for x in columns:
                victim.get(target(x))

    for start in 0, 1000, 2000:
        victim = cached_in(tmp_path)
        with ThreadPoolExecutor() as pool:
            try:
                client = pool.submit(fetch_until_killed, victim, itertools.count(start))
                wait_until(lambda: victim.metric("generated_total") > 20)
            finally:
                victim.kill()
        client.result()
        with cached_in(tmp_path) as heir:
            assert origins(heir, range(start, start + 60))[:20] == ["disk"] * 20
            assert heir.metric("disk_errors_total") == 0


def test_a_damaged_entry_is_made_again(daemon, folder, origins):
    data = bytearray((folder / DATABASE).read_bytes())
    data[data.index(daemon.get(target(3)).body[69000:69040])] ^= 1
    (folder / DATABASE).write_bytes(data)
    with cached_in(folder) as second:
        assert origins(second, [2, 3, 3]) == ["disk", "miss", "disk"]
        assert "an entry is damaged" in second.log()


def test_one_entry_cannot_pass_for_another(folder, origins):
    with sqlite3.connect(folder / DATABASE) as database:
        database.execute(
            "UPDATE results SET (checksum, bytes) = "
            "(SELECT checksum, bytes FROM results ORDER BY id)"
        )
    database.close()
    with cached_in(folder) as second:
        assert origins(second, range(8)).count("disk") == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 999,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + random.Random(1).randbytes(len(data) - 4096),
        lambda data: data[:18] + b"\x07" + data[19:],
    ],
    ids=["replaced", "truncated", "scrambled", "header"],
)
def test_a_damaged_database_starts_afresh(folder, origins, damage):
    (folder / DATABASE).write_bytes(damage((folder / DATABASE).read_bytes()))
    (folder / "notes.txt").write_text("mine")
    with cached_in(folder) as second:
        origins(second, range(8))
        origins(second, range(8))
        assert origins(second, range(8)) == ["disk"] * 8
        assert "starting it afresh" in second.log()
    assert (folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", [DATABASE, DATABASE + "-wal", "terraind-cache.lock"])
def test_a_file_that_it_did_not_make_is_left_alone(tmp_path, origins, name):
    (tmp_path / name).write_text("mine")
    for _ in range(2):
        with cached_in(tmp_path) as guest:
            assert origins(guest, [0, 0]) == ["miss", "miss"]
            assert "terraind did not make" in guest.log()
    assert (tmp_path / name).read_text() == "mine"


def test_a_second_daemon_does_without_the_folder(folder, origins):
    with cached_in(folder) as first, cached_in(folder) as second:
        assert origins(second, [0, 0]) == ["miss", "miss"]
        assert "another terraind is using it" in second.log()
        assert origins(first, [0]) == ["disk"]


def obey_file_modes():
    """Gives up root's leave to write anywhere. For other users it does nothing."""
    pr_capbset_drop, cap_dac_override = 24, 1
    ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0)


def test_a_read_only_folder_is_done_without(folder, origins):
    for path in *folder.iterdir(), folder:
        path.chmod(0o555)
    with cached_in(folder, preexec_fn=obey_file_modes) as second:
        assert origins(second, [9, 9]) == ["miss", "miss"]
        assert "cannot write there: Permission denied" in second.log()


def test_a_limit_on_file_size_is_survived(tmp_path, origins):
    with cached_in(tmp_path) as cramped:
        resource.prlimit(cramped.process.pid, resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
        origins(cramped, range(30))
        assert origins(cramped, [29]) == ["miss"]
        assert "serving without it" in cramped.log()
    with cached_in(tmp_path) as roomy:
        assert origins(roomy, [0, 29, 29]) == ["disk", "miss", "disk"]


def test_another_build_gets_nothing_from_it(tmp_path, folder, origins):
    """Algorithms and shaders are in the executable, so one byte of it stands for any change."""
    other = Path(shutil.copy(BINARY, tmp_path))
    with cached_in(folder, binary=other) as same:
        assert origins(same, [0]) == ["disk"]
    other.write_bytes(other.read_bytes() + b"\0")
    with cached_in(folder, binary=other) as changed:
        assert origins(changed, [0, 0]) == ["miss", "disk"]


def test_a_changed_preset_is_not_served_stale(daemon, tmp_path):
    config = tmp_path / "config.json"
    for seed, origin in (1, "miss"), (2, "miss"), (1, "disk"):
        config.write_text('{"presets": {"home": {"seed": %d}}}' % seed)
        with cached_in(tmp_path, "--config", config) as current:
            reply = current.get(f"{target(0)}&preset=home").ok()
        assert reply.headers["X-Cache"] == origin
        assert reply.body == daemon.get(f"{target(0)}&seed={seed}").body


@pytest.mark.threads
def test_workers_share_it(tmp_path, origins):
    with Daemon(
        "--cache-dir", tmp_path, "--cache-disk", "4M", "--cache-memory", "1M", "--workers", 4
    ) as busy, ThreadPoolExecutor(8) as pool:
        found = pool.map(
            lambda seed: origins(busy, random.Random(seed).choices(range(40), k=30)), range(8)
        )
        assert {"miss", "disk"} <= set(itertools.chain(*found))
        assert busy.metric("disk_errors_total") == 0
