"""The cache in memory."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import Daemon

pytestmark = pytest.mark.threads


def origin(daemon, x):
    return daemon.get(f"/v1/tiles/9/{x}/0.r16").ok().headers["X-Cache"]


def test_a_hit_is_the_same_reply(daemon):
    miss, hit = (daemon.get("/v1/heightmap", seed="hit", width=99, range="fit") for _ in range(2))
    assert (miss.headers["X-Cache"], hit.headers["X-Cache"]) == ("miss", "hit")
    assert miss.body == hit.body and miss.headers["X-Terrain-Max"] == hit.headers["X-Terrain-Max"]
    assert "terrain;dur=" in miss.headers["Server-Timing"]
    assert "max-age" in hit.headers["Cache-Control"]


@pytest.mark.parametrize(
    "change",
    [
        dict(x=1),
        dict(y=1),
        dict(height=5),
        dict(spacing=3),
        dict(flip=1),
        dict(sea="flat"),
        dict(range="fit"),
        dict(range="0,1"),
        dict(layer="moisture"),
        dict(center="coast"),
    ],
    ids=str,
)
def test_window_and_data_are_in_the_key(daemon, change):
    plain = dict(width=4, spacing=2)
    assert (
        daemon.get("/v1/heightmap", **plain).ok().headers["ETag"]
        != daemon.get("/v1/heightmap", **{**plain, **change}).ok().headers["ETag"]
    )


def test_it_is_bounded_and_drops_the_least_recently_used():
    with Daemon("--cache-memory", "1M") as daemon:
        for x in range(20):
            assert origin(daemon, x) == "miss"
            assert origin(daemon, 0) == "hit"
        assert 0.75 * 2**20 < daemon.metric("cache_bytes") <= 2**20
        assert (origin(daemon, 19), origin(daemon, 1)) == ("hit", "miss")


def test_fifty_equal_requests_generate_once(daemon):
    before = daemon.metric("generated_total")
    with ThreadPoolExecutor(50) as pool:
        bodies = set(pool.map(lambda _: daemon.get("/v1/image", seed="crowd").ok().body, range(50)))
    assert len(bodies) == 1 and daemon.metric("generated_total") == before + 1


def test_equal_requests_merge_even_with_no_cache():
    with Daemon("--cache-memory", "0") as daemon:
        assert [origin(daemon, 0), origin(daemon, 0)] == ["miss", "miss"]
        connections = [daemon.connect() for _ in range(8)]
        for connection in connections:
            connection.request("GET", "/v1/heightmap?width=2049&warp=1&lacunarity=1.5")
        assert len({connection.getresponse().read() for connection in connections}) == 1
        assert daemon.metric("merged_total") > 0
        assert daemon.metric("merged_total") + daemon.metric("generated_total") == 10


def test_one_etag_means_one_string_of_bytes():
    with Daemon("--cache-memory", "0") as daemon:
        tile = daemon.get("/v1/tiles/1/0/0@2x.png", size=512).ok()
        image = daemon.get("/v1/image", width=1024, spacing=32, x=16, y=16, scale=2).ok()
    assert (tile.headers["ETag"] == image.headers["ETag"]) == (tile.body == image.body)
