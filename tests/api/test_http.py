"""Routes, methods and headers."""

import json

import numpy as np
import pytest

from harness import Daemon, tile_window

TILE = "/v1/tiles/2/1/1.png"


def raw_exchange(daemon, request):
    with daemon.socket() as connection:
        connection.sendall(request)
        return b"".join(iter(lambda: connection.recv(1 << 16), b""))


def test_the_readme_requests(daemon):
    assert daemon.get(TILE, seed=7).image().size == (256, 256)
    reply = daemon.post("/v1/heightmap", {"algorithm": "perlin", "seed": 7, "width": 1025})
    assert len(reply.ok().body) == 2 * 1025 * 1025


def test_health_names_the_renderer_as_the_log_does(daemon):
    health = daemon.get("/healthz").ok().json()
    assert health["status"] == "ok" and health["gpu"] is (daemon.device == "gpu")
    assert health["renderer"] in daemon.log()
    assert health["simd"] in ("avx512", "avx2", "baseline")


@pytest.mark.parametrize("path", [TILE, "/v1/tiles/0/0/0.r16", "/v1/heightmap.f32", "/v1/image"])
def test_get_post_and_head_agree(daemon, path):
    got = daemon.get(path, seed="same", width=40).ok()
    posted = daemon.post(path, {"seed": "same", "width": 40}).ok()
    head = daemon.request("HEAD", path + "?seed=same&width=40").ok()
    assert got.body == posted.body and head.body == b""
    assert got.headers["ETag"] == posted.headers["ETag"] == head.headers["ETag"]
    assert int(head.headers["Content-Length"]) == len(got.body)


def test_a_query_and_a_body_combine(daemon):
    assert (
        daemon.post("/v1/heightmap?seed=3", {"width": 9}).ok().body
        == daemon.get("/v1/heightmap", seed=3, width=9).body
    )


@pytest.mark.parametrize(
    "suffix, size, side", [("", 256, 256), ("", 512, 512), ("@2x", 256, 512), ("@2x", 512, 1024)]
)
def test_a_tile_is_the_window_of_its_pixel_centres(daemon, suffix, size, side):
    tile = daemon.get(f"/v1/tiles/3/-2/9{suffix}.f32", size=size).samples()
    assert np.array_equal(tile, daemon.heights(**tile_window(65536, 3, -2, 9, size=side)))


def test_r16_follows_the_formula(daemon):
    world = dict(min_elevation=-120.5, max_elevation=987, width=200, seed="r16")
    expected = np.floor(65535 * (daemon.heights(**world).astype(float) + 120.5) / 1107.5 + 0.5)
    assert np.array_equal(daemon.get("/v1/heightmap.r16", **world).samples("<u2"), expected)


def test_data_replies_state_their_window(daemon):
    headers = daemon.get("/v1/heightmap", center="100,-50", span=64, width=33, height=9).headers
    assert [
        float(headers[f"X-Terrain-{name}"])
        for name in ("X", "Y", "Width", "Height", "Spacing", "Min", "Max")
    ] == [68, -58, 33, 9, 2, -2000, 3000]


def test_windows_share_an_edge_at_a_spacing_of_a_tenth(daemon):
    west = daemon.heights(x=1000.3, y=7.7, spacing=0.1, width=65)
    east = daemon.heights(x=1006.7, y=7.7, spacing=0.1, width=65)
    assert np.array_equal(west[:, -1], east[:, 0])


def test_image_sizes(daemon):
    assert daemon.get("/v1/image").image().size == (1024, 1024)
    assert daemon.get("/v1/image.png", width=301, height=7).image().size == (301, 7)


@pytest.mark.parametrize(
    "path, hint",
    [
        ("/v1/tiles/15/0/0.png", "0 to 14"),
        ("/v1/tiles/-1/0/0.png", "0 to 14"),
        ("/v1/tiles/24/0/0.png?extent=40075016.68557849", "0 to 23"),
        ("/v1/tiles/0/99999999999999999999999/0.png", "2^40"),
        ("/v1/tiles/1/1.5/0.png", "whole"),
        ("/v1/tiles/0/0/0.jpg", "png"),
        ("/v1/tiles/0/0/0", "png"),
        ("/v1/heightmap.gif", "r16"),
        ("/v1/heightmaps", "/v1/heightmap"),
        ("/%ff%0a", "/v1/image"),
    ],
)
def test_what_is_not_there_is_a_404(daemon, path, hint):
    assert hint in daemon.get(path).problem(404)


def test_the_deepest_zoom_holds_for_larger_tiles(daemon):
    assert daemon.get("/v1/tiles/14/0/0@2x.r16", size=512).samples("<u2").shape == (1024, 1024)


def test_other_methods_are_refused(daemon):
    reply = daemon.request("DELETE", TILE)
    assert "DELETE" in reply.problem(405) and "POST" in reply.headers["Allow"]


def test_preflight_allows_a_json_post(daemon):
    reply = daemon.request("OPTIONS", "/v1/heightmap")
    assert reply.status == 204 and reply.headers["Access-Control-Allow-Origin"] == "*"
    assert "POST" in reply.headers["Access-Control-Allow-Methods"]
    assert "Content-Type" in reply.headers["Access-Control-Allow-Headers"]


def test_pages_may_read_every_header_of_ours(daemon):
    headers = daemon.get("/v1/heightmap", width=5).headers
    exposed = headers["Access-Control-Expose-Headers"].split(", ")
    ours = [name for name in headers if name.startswith("X-Terrain")]
    assert len(ours) == 7 and set(ours + ["ETag", "X-Cache", "Server-Timing"]) <= set(exposed)


@pytest.mark.parametrize("path", [TILE, "/v1/heightmap.r16", "/v1/heightmap.png?width=4000"])
def test_a_304_generates_nothing(daemon, path):
    etag = daemon.request("HEAD", path).headers["ETag"]
    daemon.settle()
    before = daemon.metric("samples_total")
    reply = daemon.get(path, {"If-None-Match": f'"other", W/{etag}'})
    assert (reply.status, reply.body, reply.headers["ETag"]) == (304, b"", etag)
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert reply.headers["Content-Length"] != "0"
    assert daemon.metric("samples_total") == before
    assert daemon.get(path, {"If-None-Match": '"other"'}).status == 200


def test_a_connection_survives_every_kind_of_reply(daemon):
    connection = daemon.connect()
    etag = daemon.get(TILE).headers["ETag"]
    connection.connect()
    socket = connection.sock
    for method, path, headers, status in [
        ("GET", TILE + "?seed=alive", {}, 200),
        ("HEAD", TILE, {}, 200),
        ("GET", TILE, {"If-None-Match": etag}, 304),
        ("GET", TILE + "?oops=1", {}, 400),
        ("HEAD", "/v1/heightmap?width=9000", {}, 200),
        ("OPTIONS", TILE, {}, 204),
        ("GET", "/v1/heightmap.png?width=2300", {}, 200),
        ("GET", "/healthz", {}, 200),
    ]:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.read()
        assert response.status == status and connection.sock is socket


def test_head_of_a_stream_sends_no_stray_chunk(daemon):
    reply = raw_exchange(daemon, b"HEAD /v1/heightmap.png?width=4000 HTTP/1.1\r\nHost: a\r\n\r\n")
    assert reply.startswith(b"HTTP/1.1 200") and reply.split(b"\r\n\r\n", 1)[1] == b""


def test_an_oversized_body_is_refused(daemon):
    body = json.dumps({"seed": "x" * (1 << 20)}).encode()
    assert "1048576" in daemon.post("/v1/heightmap", body).problem(413)
    assert "1048576" in daemon.request("POST", "/v1/heightmap", iter([body])).problem(413)
    assert raw_exchange(
        daemon,
        b"POST /v1/heightmap HTTP/1.1\r\nHost: a\r\nExpect: 100-continue"
        b"\r\nContent-Length: 2000000\r\n\r\n",
    ).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("second", [b"Content-Length: 3", b"Transfer-Encoding: chunked"])
def test_a_body_of_two_lengths_is_refused(daemon, second):
    assert raw_exchange(
        daemon,
        b"POST /v1/heightmap HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n" + second + b"\r\n\r\n",
    ).startswith(b"HTTP/1.1 400")


def test_a_stale_if_match_stops_a_resume(daemon):
    etag = daemon.get("/v1/heightmap", width=9).headers["ETag"]
    for condition, status in (etag, 206), ("*", 206), ('"another"', 412), (f"W/{etag}", 412):
        headers = {"Range": "bytes=9-", "If-Match": condition}
        assert daemon.get("/v1/heightmap", headers, width=9).status == status


def test_a_post_is_never_cut_or_unmodified(daemon):
    whole = daemon.post("/v1/heightmap", {"width": 9}).ok()
    body, condition = '{"width": 9}', {"If-None-Match": whole.headers["ETag"]}
    daemon.request("POST", "/v1/heightmap", body, condition).problem(412)
    assert (
        daemon.request("POST", "/v1/heightmap", body, {"Range": "bytes=9-"}).ok().body == whole.body
    )


@pytest.mark.parametrize(
    "head, status",
    [
        ("GET http://a.example/healthz HTTP/1.1\r\nHost: a.example", 200),
        (f"GET HTTP://a.example:80{TILE}?seed=1 HTTP/1.1\r\nHost: a.example", 200),
        (f'GET {TILE} HTTP/1.1\r\nHost: a\r\nIf-None-Match: "other"\r\nIf-None-Match: ETAG', 304),
        ("GET /healthz HTTP/1.1", 400),
        ("GET /healthz HTTP/1.1\r\nHost: a\r\nHost: b", 400),
        ("GET /healthz HTTP/1.0", 200),
    ],
)
def test_the_forms_of_a_request(daemon, head, status):
    head = head.replace("ETAG", daemon.get(TILE).headers["ETag"])
    reply = raw_exchange(daemon, f"{head}\r\nConnection: close\r\n\r\n".encode())
    assert reply.startswith(b"HTTP/1.1 %d" % status)


@pytest.mark.parametrize("target", [TILE, "/v1/heightmap.png?width=2300"])
def test_a_304_for_a_png_that_is_not_cached_keeps_the_connection(target):
    with Daemon("--cache-memory", 0) as daemon:
        etag = daemon.get(target).ok().headers["ETag"]
        response = daemon.begin(target, headers={"If-None-Match": etag}).getresponse()
        assert response.status == 304 and not response.will_close


@pytest.mark.parametrize(
    "forwarded, scheme", [("https", "https"), ("HTTPS, http", "https"), ("javascript", "http")]
)
def test_urls_take_the_scheme_that_a_proxy_forwards(daemon, forwarded, scheme):
    tiles = daemon.get("/v1/tile.json", {"X-Forwarded-Proto": forwarded}).ok().json()["tiles"]
    assert tiles[0].startswith(f"{scheme}://127.0.0.1:")
