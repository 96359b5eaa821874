"""Large results, which are computed as the client reads."""

import io
import socket

import numpy as np
import pytest
from PIL import Image

from harness import Daemon, url, wait_until

LARGEST = dict(width=16385, seed="streams")


def start_download(daemon, path, **parameters):
    connection = daemon.connect()
    connection.connect()
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
    connection.request("GET", url(path, **parameters))
    return connection, connection.getresponse()


@pytest.mark.parametrize("extension", ["r16", "npy", "tif"])
@pytest.mark.parametrize("width", [50, 1500, 2500])
def test_any_range_is_those_bytes_of_the_file(daemon, extension, width):
    def get(headers=None):
        return daemon.get(f"/v1/heightmap.{extension}", headers, width=width, flip=1, range="fit")

    spans = {
        "0-0": (0, 1),
        "3-200": (3, 201),
        "1001-": (1001, None),
        "-777": (-777, None),
        "2000-99999999": (2000, None),
    }
    parts = {span: get({"Range": f"bytes={span}"}) for span in spans}
    whole = get().ok()
    for span, (start, end) in spans.items():
        assert parts[span].status == 206 and parts[span].body == whole.body[start:end]
        assert parts[span].headers["X-Terrain-Max"] == whole.headers["X-Terrain-Max"]
    size = len(whole.body)
    assert parts["-777"].headers["Content-Range"] == f"bytes {size - 777}-{size - 1}/{size}"
    assert get({"Range": "bytes=3-200"}).body == whole.body[3:201]
    past = get({"Range": f"bytes={size}-"})
    assert past.problem(416) and past.headers["Content-Range"] == f"bytes */{size}"


def test_a_range_computes_only_its_rows_and_head_none(daemon):
    daemon.settle()
    before = daemon.metric("samples_total")
    head = daemon.request("HEAD", url("/v1/heightmap.f32", **LARGEST)).ok()
    assert (head.headers["Content-Length"], head.headers["Accept-Ranges"]) == (
        str(4 * 16385**2),
        "bytes",
    )
    assert daemon.metric("samples_total") == before
    start = 4 * 16385 * 9000
    part = daemon.get(
        "/v1/heightmap.f32", {"Range": f"bytes={start}-{start + 4 * 16385}"}, **LARGEST
    )
    assert daemon.metric("samples_total") == before + 2 * 16385
    assert part.body[:-1] == daemon.heights(y=9000 * 4, height=1, **LARGEST).tobytes()


def test_a_download_resumes_only_into_the_same_file(daemon):
    etag = daemon.get("/v1/heightmap", width=9).headers["ETag"]
    for condition, status in (etag, 206), ('"another"', 200):
        headers = {"Range": "bytes=9-", "If-Range": condition}
        assert daemon.get("/v1/heightmap", headers, width=9).status == status


@pytest.mark.threads
def test_stalled_readers_hold_no_worker_and_leaving_stops_the_work():
    with Daemon("--workers", 1) as daemon:
        downloads = [start_download(daemon, "/v1/heightmap.f32", **LARGEST) for _ in range(3)]
        for x in range(40):
            daemon.tile(9, x, 0)
        assert daemon.metric("jobs") == 3
        for connection, response in downloads:
            response.close()
            connection.close()
        daemon.settle()
        assert daemon.metric("samples_total") < 0.1 * 16385**2
        assert daemon.metric("generated_total") == 40


@pytest.mark.threads
def test_leaving_before_the_first_byte_stops_the_work(daemon):
    daemon.settle()
    before = daemon.metric("samples_total")
    connection = daemon.connect()
    connection.request("GET", url("/v1/heightmap", range="fit", warp=1, width=16385, height=4000))
    wait_until(lambda: daemon.metric("samples_total") > before)
    connection.close()
    daemon.settle()
    assert daemon.metric("samples_total") - before < 16385 * 4000


@pytest.mark.parametrize("extension", ["tif", "png"])
def test_a_wide_heightmap_streams_in_little_memory(extension):
    with Daemon(env={"ASAN_OPTIONS": "quarantine_size_mb=4"}) as daemon:
        idle = daemon.memory("VmHWM")
        connection, response = start_download(
            daemon, f"/v1/heightmap.{extension}", height=5000, **LARGEST
        )
        with Image.open(io.BytesIO(response.read())) as image:
            assert np.asarray(image).shape == (5000, 16385)
        connection.close()
        assert daemon.memory("VmHWM") - idle < 128 * 2**20


def test_a_long_eroded_heightmap_keeps_few_memos():
    with Daemon() as daemon:
        world = dict(algorithm="continents", seed="streams", center="mountains", spacing=3.5)
        daemon.heights(width=2, **world)
        before = daemon.metric("memo_bytes")
        daemon.heights(width=100, height=16385, **world)
        assert daemon.metric("memo_bytes") - before < 8 * 2**20


def test_too_much_work_is_refused_at_once():
    with Daemon("--max-work", 0.5) as daemon:
        detail = daemon.get("/v1/heightmap", **LARGEST).problem(400, "width")
        assert "--max-work" in detail and "reduce width" in detail
        entries = [{"path": "/v1/heightmap", "seed": seed} for seed in range(500)]
        assert "--max-work" in daemon.post("/v1/batch", {"requests": entries}).problem(
            400, "requests"
        )
        assert daemon.metric("samples_total") == 0
        daemon.post("/v1/batch", {"requests": entries[:2]}).ok()


def test_a_small_entry_does_not_hide_the_work_of_a_large_one():
    defaults = dict(algorithm="island", path="/v1/heightmap.f32", width=2, x=32768)
    requests = [dict(spacing=1), dict(height=16385, spacing=360)]
    with Daemon("--max-work", 2) as daemon:
        daemon.post("/v1/batch", dict(defaults=defaults, requests=requests)).problem(
            400, "requests"
        )


def test_a_fit_is_measured_once():
    target = url("/v1/heightmap.r16", width=3000, range="fit", octaves=2)
    with Daemon("--cache-memory", 0) as daemon:
        first = daemon.request("HEAD", target).ok()
        assert daemon.metric("samples_total") == 3000**2
        again = daemon.request("HEAD", target).ok()
        part = daemon.get(target, {"Range": "bytes=0-9"})
        assert daemon.metric("samples_total") == 3000**2 + 3000
        ranges = {(r.headers["X-Terrain-Min"], r.headers["X-Terrain-Max"]) for r in (first, again)}
        assert ranges == {(part.headers["X-Terrain-Min"], part.headers["X-Terrain-Max"])}
        for other in "&seed=1", "&sea=flat", "&layer=slope", "&x=100000":
            reply = daemon.request("HEAD", target + other).ok()
            assert (reply.headers["X-Terrain-Min"], reply.headers["X-Terrain-Max"]) not in ranges


def test_a_place_is_searched_for_once():
    with Daemon("--cache-memory", 0) as daemon:
        entries = [{"path": "/v1/heightmap", "width": 2 + i, "center": "coast"} for i in range(100)]
        daemon.post("/v1/batch", {"requests": entries}).ok()
        daemon.get("/v1/image", center="coast", width=9).ok()
        assert daemon.metric("memos_computed_total") == 1


def test_scattered_points_leave_the_slow_memos_alone():
    with Daemon("--memo-memory", "32M", "--cache-memory", 0) as daemon:
        daemon.tile(0, 0, 0, algorithm="spectral")
        points = [[n * 4e5, 2e7] for n in range(60)]
        daemon.post("/v1/point", dict(algorithm="continents", points=points)).ok()
        before = daemon.metric("memos_computed_total")
        assert before > 60
        daemon.tile(0, 0, 0, algorithm="spectral")
        assert daemon.metric("memos_computed_total") == before


def test_a_camera_makes_no_ground_beyond_its_haze():
    """Its coarsest level spans several islands, of which it can see one."""
    with Daemon() as daemon:
        camera = dict(view="camera", x=32768, y=45000, far=16000, altitude=9000, width=200)
        daemon.get("/v1/image", algorithm="island", **camera).ok()
        assert daemon.metric("memo_bytes") < 32 * 2**20
