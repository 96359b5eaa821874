"""No request keeps another waiting. These count steps and hold gates; `make soak` takes times."""

import contextlib
import json
import random

import pytest

from faults import FaultyDaemon
from harness import Daemon, reply_on, wait_until

pytestmark = pytest.mark.threads

PICTURE = "/v1/tiles/0/0/0.png"
ACROSS_SIX = dict(x=32768, y=32768, spacing=256)


def tile(x):
    return f"/v1/tiles/9/{x}/0.r16"


def steps(daemon, kind="step"):
    return daemon.metric(f'stage_duration_seconds_count{{stage="{kind}"}}')


def order_of_replies(daemon):
    lines = [json.loads(line) for line in daemon.log().splitlines() if line.startswith("{")]
    return [line["target"] for line in lines if line["target"].startswith("/v1/tiles/9")]


@pytest.mark.parametrize(
    "many, few",
    [
        (dict(address="127.0.0.2"), dict(address="127.0.0.3")),
        [dict(headers={"X-Forwarded-For": f"192.0.2.9, 192.0.2.{n}"}) for n in (1, 2)],
    ],
    ids=["direct", "proxied"],
)
def test_clients_take_turns(many, few):
    with FaultyDaemon("--workers", 1, "--max-queue", 200, "--access-log") as daemon:
        with daemon.busy_with(PICTURE):
            waiting = [daemon.begin(tile(x), **many) for x in range(200)]
            wait_until(lambda: daemon.metric("jobs") == 201)
            assert "queue" in reply_on(daemon.begin(tile(200), **many)).problem(503)
            waiting.append(daemon.begin(tile(300), **few))
            wait_until(lambda: daemon.metric("jobs") == 202)
        for connection in waiting:
            reply_on(connection).ok()
    assert order_of_replies(daemon).index(tile(300)) < 100


def test_long_steps_never_take_the_last_worker():
    view = "/v1/image?view=orbit&width=1024&seed="
    with FaultyDaemon() as daemon:
        with daemon.busy_with(view + "0") as first:
            waiting = [daemon.begin(view + seed, address=f"127.0.0.{seed}") for seed in "234"]
            waiting.append(daemon.begin("/v1/tiles/1/0/0.r16?algorithm=island"))
            wait_until(lambda: daemon.metric("jobs") == 5)
            for x in range(50):
                daemon.get(tile(x)).ok()
            assert daemon.switches.at_gate == 1 and daemon.metric("jobs") >= 5
        for connection in first, *waiting:
            reply_on(connection).ok()


@pytest.mark.parametrize(
    "path, body",
    [
        ("/v1/heightmap", dict(width=1500, height=2, **ACROSS_SIX)),
        ("/v1/heightmap", dict(width=2, height=1500, **ACROSS_SIX)),
        ("/v1/image", dict(width=1500, height=2, style="hillshade", **ACROSS_SIX)),
        ("/v1/point", dict(points=[[65536 * i + 3e4, 3e4] for i in range(6)])),
    ],
    ids=["wide", "tall", "picture", "points"],
)
def test_no_step_makes_the_roots_of_many_islands(path, body):
    with Daemon() as daemon:
        before = steps(daemon, "long_step")
        daemon.post(path, dict(algorithm="island", **body)).ok()
        daemon.settle()
        assert steps(daemon, "long_step") - before >= 2


def test_rows_that_cost_much_are_cut_across(daemon):
    before = steps(daemon)
    daemon.get("/v1/heightmap", octaves=24, warp=1, width=16385, height=16).ok()
    assert steps(daemon) - before > 2


def test_a_large_batch_is_checked_by_a_worker_and_holds_up_no_hit():
    batch = json.dumps({"requests": [{"path": tile(x)} for x in range(4096)] + [{}]})
    with FaultyDaemon("--workers", 1) as daemon:
        daemon.get(tile(0)).ok()
        with daemon.busy_with(PICTURE):
            waiting = daemon.begin("/v1/batch", batch)
            wait_until(lambda: daemon.metric("jobs") == 2)
            assert daemon.get(tile(0)).ok().headers["X-Cache"] == "hit"
        assert reply_on(waiting).status == 400


def test_leaving_while_a_batch_waits_to_be_checked_leaves_nothing_behind():
    batch = json.dumps({"requests": [{"path": tile(x)} for x in range(4096)]})
    with FaultyDaemon("--workers", 1) as daemon:
        with daemon.busy_with(PICTURE), contextlib.closing(daemon.begin("/v1/batch", batch)):
            wait_until(lambda: daemon.metric("jobs") == 2)
        wait_until(lambda: daemon.metric("jobs") == daemon.metric("work_bytes") == 0)


def test_points_that_share_islands_are_costed_by_the_island():
    chance = random.Random(1)
    points = [[chance.uniform(0, 131000) for _ in "xy"] for _ in range(4096)]
    with Daemon() as daemon:
        with contextlib.closing(
            daemon.begin("/v1/point", json.dumps(dict(algorithm="island", points=points)))
        ):
            wait_until(lambda: daemon.metric("samples_total") > 0)


def test_a_picture_that_is_mostly_apron_is_not_cut_to_shreds():
    steep = dict(algorithm="continents", style="relief", spacing=75, exaggeration=20)
    with Daemon() as daemon:
        before = daemon.metric("samples_total")
        daemon.get("/v1/image", width=1024, height=200, **steep).ok()
        assert daemon.metric("samples_total") - before < 2 * 1024 * (200 + 48 * 20)
