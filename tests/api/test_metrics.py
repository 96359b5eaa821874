"""The Prometheus metrics and the access log."""

import json
import re
import subprocess

import pytest

from harness import ROOT, Daemon, wait_until

TILE = "/v1/tiles/2/1/1.png"


@pytest.fixture(scope="module")
def visited(tmp_path_factory):
    """A daemon that has answered a miss, two hits, a mistake and an unknown path."""
    with Daemon("--cache-dir", tmp_path_factory.mktemp("metrics")) as daemon:
        for target in TILE, TILE, TILE, TILE + "?oops=1", '/evil"}%0a':
            daemon.get(target)
        wait_until(lambda: daemon.metric("requests_in_flight") == 1)
        yield daemon


def test_promtool_accepts_them(visited):
    reply = visited.get("/metrics").ok()
    assert reply.headers["Content-Type"].startswith("text/plain; version=0.0.4")
    check = subprocess.run(["promtool", "check", "metrics"], input=reply.body, capture_output=True)
    assert (check.returncode, check.stdout, check.stderr) == (0, b"", b"")
    assert b"evil" not in reply.body


@pytest.mark.parametrize(
    "series, value",
    [
        ('requests_total{route="tile",status="200"}', 3),
        ('requests_total{route="tile",status="400"}', 1),
        ('requests_total{route="other",status="404"}', 1),
        ('request_duration_seconds_count{route="tile"}', 4),
        ('request_duration_seconds_bucket{route="tile",le="+Inf"}', 4),
        ('results_total{cache="miss"}', 1),
        ('results_total{cache="hit"}', 2),
        ('results_total{cache="disk"}', 0),
        ("generated_total", 1),
        ("cache_entries", 1),
        ("jobs", 0),
        *[
            (f'stage_duration_seconds_count{{stage="{stage}"}}', 1)
            for stage in ("queue", "terrain", "render", "encode")
        ],
    ],
)
def test_they_count_what_happened(visited, series, value):
    assert visited.metric(series) == value


def test_the_manual_lists_them_all(visited):
    served = re.findall(r"^# TYPE terraind_(\w+)", visited.get("/metrics").body.decode(), re.M)
    section = (ROOT / "docs/operations.md").read_text().split("## Metrics")[1].split("\n## ")[0]
    assert set(served) == set(re.findall(r"^\| `(\w+)", section, re.M))


def test_there_is_no_access_log_unless_it_is_asked_for(visited):
    assert TILE not in visited.log()


def logged(visit):
    """The entries that a visit leaves. Nothing else may follow the daemon's announcement."""
    with Daemon("--access-log") as daemon:
        visit(daemon)
    lines = daemon.log().split("listening on")[1].splitlines()[1:]
    return [json.loads(line) for line in lines if not line.startswith("stopping")]


def test_an_entry_describes_its_request():
    (entry,) = logged(lambda daemon: daemon.post(TILE + "?seed=7", {}))
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", entry.pop("time"))
    assert entry.pop("seconds") > 0
    assert entry == {
        "client": "127.0.0.1",
        "method": "POST",
        "target": TILE + "?seed=7",
        "status": 200,
        "complete": True,
    }


def test_an_unfinished_download_is_logged_as_such():
    with Daemon("--access-log") as daemon:
        daemon.begin("/v1/heightmap?width=16385").getresponse().close()
    assert '"complete": false' in daemon.log()


def test_a_client_cannot_forge_a_line_or_a_field():
    texts = [
        b"%0a{}",
        b'","status":200,"x":"',
        b"\r{}",
        b"\x1b[2J",
        b"\xff\xfe",
        b"\\",
        "\u2028\u0085".encode(),
        "é".encode() * 5000,
        "😀".encode() * 3000,
        b'"' * 9000,
    ]

    def visit(daemon):
        for text in texts:
            with daemon.socket() as connection:
                connection.sendall(b"G\x1bT /" + text + b" HTTP/1.0\r\n\r\n")
                assert b" 405 " in connection.recv(100)

    entries = logged(visit)
    assert [entry["status"] for entry in entries] == [405] * len(texts)
    assert {entry["method"] for entry in entries} == {r"G\x1bT"}
