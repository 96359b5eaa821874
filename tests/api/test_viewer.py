"""How the viewer's files are served. tests/browser/ runs them."""

import pytest

from harness import ROOT

TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def test_the_binary_holds_the_files_as_they_are(daemon):
    folder = ROOT / "src/viewer"
    page = daemon.get("/", utm_source="mail").ok()
    assert page.body == (folder / "index.html").read_bytes()
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    files = [file for file in folder.iterdir() if file.suffix in TYPES]
    replies = [daemon.get(f"/viewer/{file.name}").ok() for file in files]
    for file, reply in zip(files, replies):
        assert reply.body == file.read_bytes()
        assert reply.headers.get_content_type() == TYPES[file.suffix]
    assert len({reply.headers["ETag"] for reply in replies}) == len(files) > 0


def test_maplibre_comes_with_its_licence(daemon):
    assert b"Redistribution and use" in daemon.get("/viewer/maplibre-gl-license.txt").ok().body


def test_head_and_304_leave_the_connection_fit_for_more(daemon):
    whole = daemon.get("/viewer/maplibre-gl.mjs").ok()
    connection = daemon.connect()
    for method, etag, status, body in [
        ("GET", whole.headers["ETag"], 304, b""),
        ("HEAD", '"old"', 200, b""),
        ("GET", '"old"', 200, whole.body),
    ]:
        connection.request(method, "/viewer/maplibre-gl.mjs", headers={"If-None-Match": etag})
        reply = connection.getresponse()
        assert (reply.status, reply.read()) == (status, body)
        assert reply.headers["ETag"] == whole.headers["ETag"]
        assert reply.headers["Cache-Control"] == "no-cache"
    connection.close()


def test_the_policy_allows_only_its_own_code(daemon):
    header = daemon.get("/").headers["Content-Security-Policy"]
    policy = dict(rule.split(" ", 1) for rule in header.split("; "))
    assert policy["default-src"] == policy["base-uri"] == policy["form-action"] == "'none'"
    for kind in "script", "worker", "style", "connect":
        assert policy[f"{kind}-src"] == "'self'"


@pytest.mark.parametrize(
    "path",
    [
        "/viewer/",
        "/viewer/main",
        "/viewer/main.js.map",
        "/main.js",
        "/viewer/index.html",
        "/viewer/viewer.mk",
        "/viewer/../Makefile",
    ],
)
def test_nothing_else_is_served(daemon, path):
    daemon.get(path).problem(404)
