"""Bounds on the queue, on memory and on time, and work that no one waits for."""

import contextlib
import http.client
import resource
import select
import time

import pytest

from faults import FaultyDaemon
from harness import Daemon, Reply, reply_on, wait_until

pytestmark = pytest.mark.threads

PICTURE = "/v1/tiles/0/0/0.png"
DOWNLOAD = "/v1/heightmap.r16?width=16385&octaves=1"
DOWNLOAD_SAMPLES = 16385**2
GRACE = 0.1  # the age at which a job first asks whether its clients have left


def tile(x):
    return f"/v1/tiles/9/{x}/0.r16"


def assert_busy(reply, words):
    assert words in reply.problem(503) and reply.headers["Retry-After"] == "1"


def start_reading(daemon, target):
    """Takes the headers, and no more."""
    response = daemon.begin(target).getresponse()
    assert response.status == 200
    return response


def test_a_full_queue_refuses_at_once_and_still_answers_from_the_cache():
    with FaultyDaemon("--workers", 1, "--max-queue", 4) as daemon:
        daemon.get(tile(99)).ok()
        with daemon.busy_with(PICTURE) as first:
            waiting = [daemon.begin(tile(x)) for x in range(3)]
            wait_until(lambda: daemon.metric("jobs") == 4)
            assert_busy(daemon.get(tile(3)), "queue is full")
            assert daemon.get(tile(99)).ok().headers["X-Cache"] == "hit"
            daemon.get("/healthz").ok()
            waiting.append(daemon.begin(tile(0)))
            wait_until(lambda: daemon.metric("merged_total") == 1)
        for connection in first, *waiting:
            reply_on(connection).ok()
        daemon.get(tile(3)).ok()


def download_until_refused(daemon, address):
    """Gives the stalled responses, and the refusal."""
    stalled = []
    while (response := daemon.begin(DOWNLOAD, address=address).getresponse()).status == 200:
        stalled.append(response)
    return stalled, Reply(response.status, response.headers, response.read())


def test_downloads_past_the_work_memory_are_refused_but_nothing_small_is():
    with Daemon("--work-memory", "48M") as daemon:
        stalled, refusal = download_until_refused(daemon, None)
        assert_busy(refusal, "memory")
        for small in "/v1/tiles/0/0/0@2x.f32?size=512", "/v1/heightmap", "/v1/image?width=512":
            daemon.get(small).ok()
            # A reply's memory comes back just after its last byte has gone.
            wait_until(lambda: daemon.metric("work_bytes") <= 36 << 20)
        daemon.post("/v1/point", {"points": [[1, 2]]}).ok()
        for response in stalled:
            response.close()
        wait_until(lambda: daemon.metric("work_bytes") == 0)
        start_reading(daemon, DOWNLOAD).close()


def test_one_client_s_downloads_leave_room_for_another_s():
    with Daemon("--work-memory", "160M") as daemon:
        stalled, refusal = download_until_refused(daemon, "127.0.0.2")
        assert_busy(refusal, "share")
        start_reading(daemon, DOWNLOAD).close()
        for response in stalled:
            response.close()


def test_a_request_that_is_alone_needs_no_work_memory():
    with Daemon("--work-memory", "1M") as daemon:
        daemon.post("/v1/heightmap", b'{"seed": 7}' + b" " * 500000).ok()
        wait_until(lambda: daemon.metric("work_bytes") == 0)
        daemon.get("/v1/image", view="orbit", width=2000).ok()


def test_unfinished_bodies_count_and_make_way():
    body = b'{"width": 9}' + b" " * 200000
    head = b"POST /v1/point HTTP/1.1\r\nHost: a\r\nContent-Length: 1000001\r\n\r\n"
    with Daemon("--work-memory", "16M") as daemon, contextlib.ExitStack() as stack:
        for _ in range(100):
            with contextlib.suppress(ConnectionError):
                stack.enter_context(daemon.socket()).sendall(head + b" " * 1000000)
        wait_until(lambda: daemon.metric("work_bytes") > 1 << 20)
        assert daemon.metric("work_bytes") <= 12 << 20
        daemon.get(PICTURE).ok()
        wait_until(lambda: daemon.post("/v1/heightmap", body).status == 200)


def test_tiles_count_against_the_work_memory():
    with FaultyDaemon("--workers", 1, "--work-memory", "10M") as daemon:
        with daemon.busy_with(PICTURE):
            waiting = [daemon.begin(f"/v1/tiles/9/{x}/0@2x.f32?size=512") for x in range(2)]
            wait_until(lambda: daemon.metric("jobs") == 3)
            assert_busy(daemon.get("/v1/tiles/9/2/0@2x.f32", size=512), "memory")
        for connection in waiting:
            reply_on(connection).ok()


def test_results_that_are_being_sent_move_from_the_cache_to_the_work_memory():
    large = "/v1/heightmap.r16?width=2100&octaves=1&seed="
    with Daemon("--cache-memory", "36M") as daemon:
        stalled = []
        for seed in "abcd":
            whole = daemon.get(large + seed).ok().body
            stalled.append(start_reading(daemon, large + seed))
        for seed in "efgh":
            origins = [daemon.get(large + seed).ok().headers["X-Cache"] for _ in range(2)]
            assert origins == ["miss", "hit"]
        assert daemon.metric("work_bytes") >= 4 * len(whole)
        assert [response.read() for response in stalled][-1] == whole
        wait_until(lambda: daemon.metric("work_bytes") == 0)


def test_stalled_downloads_hold_no_worker():
    with Daemon() as daemon:
        stalled = [start_reading(daemon, DOWNLOAD) for _ in range(20)]
        assert (
            len(daemon.get("/v1/heightmap.r16", width=4097, octaves=1).ok().body) == 2 * 4097**2
        )
        daemon.get(PICTURE).ok()
        assert daemon.metric("jobs") == 20
        assert daemon.metric("samples_total") < 20 * DOWNLOAD_SAMPLES / 25
        for response in stalled:
            response.close()
        daemon.settle()
        assert daemon.metric("generated_total") == 2


def test_a_tile_goes_ahead_of_large_work():
    with FaultyDaemon("--workers", 1, "--access-log") as daemon:
        with daemon.busy_with("/v1/image?width=8"):
            large = daemon.begin("/v1/heightmap.r16?width=2049")
            wait_until(lambda: daemon.metric("jobs") == 2)
            small = daemon.begin(tile(0))
            wait_until(lambda: daemon.metric("jobs") == 3)
        reply_on(large).ok(), reply_on(small).ok()
    assert daemon.log().index(tile(0)) < daemon.log().index("width=2049")


def test_work_is_dropped_only_when_all_its_clients_have_left():
    with FaultyDaemon("--workers", 1) as daemon:
        with daemon.busy_with(PICTURE) as first:
            leavers = [daemon.begin(tile(x)) for x in (0, 1, 2, 2)]
            wait_until(lambda: daemon.metric("merged_total") == 1 and daemon.metric("jobs") == 4)
            stayer = daemon.begin(tile(0))
            wait_until(lambda: daemon.metric("merged_total") == 2)
            for connection in leavers:
                connection.close()
            time.sleep(GRACE)
        reply_on(first).ok(), reply_on(stayer).ok()
        wait_until(lambda: daemon.metric("requests_in_flight") == 1)
        assert (daemon.metric("abandoned_total"), daemon.metric("generated_total")) == (2, 2)
        # The one that left a job which went on may or may not have had its reply queued.
        assert daemon.metric('requests_total{route="tile",status="0"}') in (3, 4)
        assert b'status="503"' not in daemon.get("/metrics").body
        assert daemon.get(tile(1)).ok().headers["X-Cache"] == "miss"


def test_a_measuring_pass_stops_when_its_client_leaves():
    with Daemon() as daemon:
        with contextlib.closing(daemon.begin("/v1/heightmap?width=16385&range=fit&warp=1")):
            wait_until(lambda: daemon.metric("samples_total") > 0)
        daemon.settle()
        assert daemon.metric("abandoned_total") == 1
        assert daemon.metric("samples_total") < DOWNLOAD_SAMPLES


@pytest.fixture(scope="module")
def impatient():
    with FaultyDaemon("--timeout", 1) as daemon:
        yield daemon


def is_closed(connection):
    try:
        return bool(select.select([connection], [], [], 0.1)[0]) and connection.recv(1) == b""
    except ConnectionError:
        return True


@pytest.mark.parametrize(
    "start, drip",
    [
        (b"", b""),
        (b"GET /healthz HTTP/1.1\r\nHost: a\r\nSlow: ", b"a"),
        (b"POST /v1/point HTTP/1.1\r\nHost: a\r\nContent-Length: 99999\r\n\r\n", b" "),
    ],
    ids=["idle", "headers", "body"],
)
def test_an_idle_or_dripping_connection_is_closed(impatient, start, drip):
    with impatient.socket() as connection:
        connection.sendall(start)
        wait_until(lambda: is_closed(connection) or connection.sendall(drip))


def test_a_reader_that_stalls_is_cut_off(impatient):
    response = start_reading(impatient, DOWNLOAD)
    impatient.settle()
    with pytest.raises(http.client.IncompleteRead):
        response.read()


def test_waiting_for_the_server_is_not_held_against_a_client(impatient):
    with impatient.busy_with(PICTURE) as waiting, impatient.socket() as later:
        wait_until(lambda: is_closed(later))
    reply_on(waiting).ok()


@pytest.mark.parametrize("start", [b"", b"GET /healthz HTTP/1.1\r\nSlow: "], ids=["idle", "slow"])
def test_connections_past_the_limit_make_way_for_a_newcomer(start):
    with FaultyDaemon("--max-connections", 8, "--timeout", 1000) as daemon:
        with daemon.busy_with(PICTURE) as waiting, contextlib.ExitStack() as stack:
            idle = [stack.enter_context(daemon.socket()) for _ in range(200)]
            for connection in idle:
                with contextlib.suppress(ConnectionError):
                    connection.sendall(start)
            daemon.get("/healthz").ok()
            assert is_closed(idle[0])
        reply_on(waiting).ok()


def test_the_connection_limit_follows_the_limit_on_open_files():
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (400, 400))

    with Daemon("--timeout", 1000, preexec_fn=few_files) as daemon, contextlib.ExitStack() as stack:
        assert "allows only 200 connections" in daemon.log()
        for _ in range(500):
            stack.enter_context(daemon.socket())
        daemon.get("/healthz").ok()


def test_the_limits_are_settings():
    with Daemon(
        "--max-heightmap",
        9000,
        "--max-image",
        50,
        "--max-points",
        2,
        "--max-batch",
        2,
        "--max-body",
        "1K",
        "--max-work",
        0.02,
    ) as daemon:
        assert "9000" in daemon.get("/v1/heightmap", width=9001).problem(parameter="width")
        assert "50" in daemon.get("/v1/image", width=51).problem(parameter="width")
        assert "2" in daemon.post("/v1/point", {"points": [[0, 0]] * 3}).problem(parameter="points")
        batch = {"requests": [{"path": tile(x)} for x in range(3)]}
        assert "2" in daemon.post("/v1/batch", batch).problem(parameter="requests")
        assert "1024" in daemon.post("/v1/point", b" " * 1025).problem(413)
        assert "--max-work" in daemon.get("/v1/heightmap", width=9000).problem(parameter="width")
        assert daemon.metric("samples_total") == 0
        daemon.get("/v1/image", width=50).ok()
