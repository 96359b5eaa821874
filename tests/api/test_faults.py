"""Failed allocations, failed disk writes and a lost GL context."""

import errno
import http.client
import itertools
import json

import pytest

from faults import FaultyDaemon
from harness import reply_on, wait_until

TILE = "/v1/tiles/2/1/1.png"
PRESETS = {"hills": {"description": "Low hills.", "seed": 5, "octaves": 2, "gain": 0.4}}
BATCH = {
    "defaults": {"seed": 7, "width": 9},
    "requests": [
        {"path": "/v1/heightmap.r16", "name": "ground.r16", "columns": 2, "range": "fit"},
        {"path": "/v1/image.png"},
    ],
}
STREAM = "/v1/heightmap.r16?width=16385&height=300&octaves=1"
CHUNKED_STREAM = "/v1/heightmap.png?width=16385&height=300&octaves=1&range=5000,6000"


def attempt(daemon, target, body):
    """The reply, or how the client could tell that there was none."""
    try:
        return reply_on(daemon.begin(target, body))
    except http.client.IncompleteRead:
        return "cut short"
    except ConnectionError:
        return "closed"


def sweep(daemon, target, body=None, lasting=False):
    """Fails a request's first allocation, then its second, and so on until none is left to fail.

    Each reply must be the right one, a 503, or plainly broken off. Returns which of those it saw.
    """
    body = body and json.dumps(body)
    switches = daemon.switches
    right = attempt(daemon, target, body).ok()
    outcomes = set()
    for number in itertools.count(1):
        switches.allocations = 0
        switches.last_failure = 2**62 if lasting else number
        switches.first_failure = number
        reply = attempt(daemon, target, body)
        switches.first_failure = 0
        if isinstance(reply, str):
            outcomes.add(reply)
        elif reply.status == 200:
            assert reply.headers["ETag"] == right.headers["ETag"], number
            assert reply.body == right.body, number
            if switches.allocations < number:
                return outcomes
        else:
            assert "out of memory" in reply.problem(503), number
            outcomes.add("refused")
        daemon.settle()


@pytest.fixture(scope="module")
def forgetful(tmp_path_factory):
    """With no cache and one worker, every request makes the same allocations."""
    config = tmp_path_factory.mktemp("faults") / "config.json"
    config.write_text(json.dumps({"presets": PRESETS}))
    with FaultyDaemon(
        "--config", config, "--cache-memory", 0, "--workers", 1, library="memory"
    ) as daemon:
        yield daemon
        wait_until(lambda: daemon.metric("work_bytes") == 0)


@pytest.mark.parametrize("lasting", [False, True], ids=["once", "lasting"])
@pytest.mark.parametrize(
    "target, body",
    [
        (TILE + "?seed=%C3%A9", None),
        ("/v1/tiles/2/1/1.tif?preset=hills", None),
        ("/v1/heightmap.png", {"seed": 7, "width": 9, "center": [1, 2], "range": "fit"}),
        # The parser's buffer grows at one string's closing quotation mark, and inside the other.
        ("/v1/heightmap.npy", {"seed": "a" * 14, "width": "0" * 40 + "9"}),
        ("/v1/point", {"points": [[0, 0], [10, 20]]}),
        ("/v1/tile.json?seed=7", None),
    ],
    ids=["picture", "preset", "json", "text", "points", "document"],
)
def test_a_failed_allocation_never_gives_a_wrong_reply(forgetful, target, body, lasting):
    outcomes = sweep(forgetful, target, body, lasting)
    assert ("closed" if lasting else "refused") in outcomes


@pytest.mark.parametrize(
    "target, body",
    [(STREAM, None), (CHUNKED_STREAM, None), ("/v1/batch.tar", BATCH), ("/v1/batch.zip", BATCH)],
    ids=["sized", "chunked", "tar", "zip"],
)
def test_a_stream_that_fails_never_looks_whole(forgetful, target, body):
    assert "refused" in sweep(forgetful, target, body)


@pytest.mark.parametrize("target", ["/v1/heightmap.r16", "/v1/heightmap.png"])
def test_a_failure_after_the_headers_cuts_the_body_short(forgetful, target):
    """The file is far larger than the buffers, so most of it is still to be made."""
    response = forgetful.begin(target + "?width=16385&octaves=9").getresponse()
    assert response.status == 200
    forgetful.switches.last_failure, forgetful.switches.first_failure = 2**62, 1
    try:
        with pytest.raises(http.client.IncompleteRead):
            response.read()
    finally:
        forgetful.switches.first_failure = 0
    assert f'cut short "{target}' in forgetful.log()


def test_a_client_without_chunks_is_reset_in_mid_stream(forgetful):
    with forgetful.socket() as connection:
        connection.sendall(b"GET /v1/heightmap.png?width=16385&octaves=9 HTTP/1.0\r\n\r\n")
        assert b" 200 " in connection.recv(100)
        forgetful.switches.last_failure, forgetful.switches.first_failure = 2**62, 1
        try:
            with pytest.raises(ConnectionResetError):
                while connection.recv(1 << 20):
                    pass
        finally:
            forgetful.switches.first_failure = 0


def test_failed_allocations_leave_the_caches_right(daemon, tmp_path):
    """Each attempt is for a new tile, which is then read back from whichever cache took it."""
    with FaultyDaemon("--cache-dir", tmp_path, "--workers", 1, library="memory") as faulty:
        for number in itertools.count(1):
            target = f"/v1/heightmap.r16?width=99&warp=1&seed={number}"
            faulty.switches.allocations = 0
            faulty.switches.last_failure = faulty.switches.first_failure = number
            attempt(faulty, target, None)
            attempt(faulty, "/v1/point?x=0&y=0", None)  # queued behind the write to the disk
            faulty.switches.first_failure = 0
            assert faulty.get(target).ok().body == daemon.get(target).body
            if faulty.switches.allocations < number:
                break
        assert "disk cache: out of memory" in faulty.log()
    with FaultyDaemon("--cache-dir", tmp_path) as restarted:
        for seed in range(1, number + 1):
            reply = restarted.get("/v1/heightmap.r16", width=99, warp=1, seed=seed).ok()
            assert reply.body == daemon.get("/v1/heightmap.r16", width=99, warp=1, seed=seed).body
        assert reply.headers["X-Cache"] == "disk"


@pytest.mark.parametrize("from_the_start", [False, True])
@pytest.mark.parametrize("fault, words", [(errno.ENOSPC, "disk is full"), (errno.EIO, "I/O error")])
def test_failed_writes_cost_only_the_caching(daemon, tmp_path, fault, words, from_the_start):
    with FaultyDaemon(
        "--cache-dir",
        tmp_path,
        "--cache-memory",
        0,
        "--workers",
        1,
        write_errno=fault if from_the_start else 0,
    ) as faulty:
        faulty.switches.write_errno = fault
        errors = faulty.metric("disk_errors_total")
        for _ in range(2):
            reply = faulty.get(TILE).ok()
            assert (reply.headers["X-Cache"], reply.body) == ("miss", daemon.get(TILE).body)
        wait_until(lambda: faulty.metric("disk_errors_total") == errors + 2)
        assert faulty.log().count(words) == 1

        faulty.switches.write_errno = 0
        assert [faulty.get(TILE).headers["X-Cache"] for _ in range(2)] == ["miss", "disk"]
        faulty.switches.write_errno = fault
        assert faulty.get(TILE).ok().body == daemon.get(TILE).body


@pytest.mark.picture
def test_a_lost_context_is_replaced_and_its_picture_not_kept(daemon, tmp_path):
    with FaultyDaemon("--workers", 1, "--cache-dir", tmp_path) as faulty:
        faulty.switches.resets += 1
        assert "reset" in faulty.get(TILE).problem(503)
        reply = faulty.get(TILE).ok()
        assert (reply.headers["X-Cache"], reply.body) == ("miss", daemon.get(TILE).body)
        faulty.get("/healthz").ok()


def test_a_device_that_gives_no_context_fails_the_health_check(daemon):
    with FaultyDaemon("--workers", 1) as faulty:
        faulty.switches.refuse_contexts = 1
        faulty.switches.resets += 1
        assert "reset" in faulty.get(TILE).problem(503)
        assert "context" in faulty.get(TILE).problem(503)
        assert "context" in faulty.get("/healthz").problem(503)
        faulty.get("/v1/tiles/2/1/1.r16").ok()

        faulty.switches.refuse_contexts = 0
        assert faulty.get(TILE).ok().body == daemon.get(TILE).body
        faulty.get("/healthz").ok()


def test_a_context_lost_in_mid_stream_cuts_the_picture_short():
    with FaultyDaemon("--workers", 1) as faulty:
        response = faulty.begin("/v1/image?width=8192").getresponse()
        faulty.switches.resets += 1
        with pytest.raises(http.client.IncompleteRead):
            response.read()
        assert "the graphics device was reset" in faulty.log()
