"""`revision`, and what the URLs and files that the server writes carry."""

import io
import json
import tarfile
from urllib.parse import parse_qsl, urlsplit

import pytest

from harness import Daemon, catalog, run

ALGORITHMS = catalog()["algorithms"]


def query_of(source):
    return parse_qsl(urlsplit(source["tiles"][0]).query, keep_blank_values=True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_servers_own_revision_changes_nothing(daemon, algorithm):
    world = dict(algorithm=algorithm, width=4)
    asserted = daemon.get("/v1/heightmap", revision=ALGORITHMS[algorithm]["revision"], **world)
    assert asserted.ok().headers["ETag"] == daemon.get("/v1/heightmap", **world).headers["ETag"]


@pytest.mark.parametrize(
    "path", ["tiles/0/0/0.png", "heightmap", "image", "point", "tile.json", "style.json"]
)
def test_another_revision_is_a_conflict_that_names_both(daemon, path):
    detail = daemon.get(f"/v1/{path}", revision=7, x=0, y=0).problem(409, "revision")
    assert "revision 7 of perlin" in detail and "revision 2" in detail


def test_it_holds_in_batches_and_commands(daemon):
    batch = {"defaults": {"revision": 7}, "requests": [{"path": "/v1/heightmap"}]}
    assert daemon.post("/v1/batch", batch).problem(409, "revision").startswith("requests[0]")
    refused = run("get", "/v1/heightmap", "revision=7")
    assert refused.returncode == 2 and b"revision 7" in refused.stderr


def test_what_the_server_writes_carries_it(daemon, tmp_path):
    style = daemon.get("/v1/style.json").json()
    for source in daemon.get("/v1/tile.json").json(), *style["sources"].values():
        assert ("revision", "2") in query_of(source)
    archive = daemon.post("/v1/batch", {"requests": [{"path": "/v1/image", "width": 4}]}).ok().body
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        (entry,) = json.load(files.extractfile("manifest.json"))["files"]
    assert (
        entry["parameters"]["revision"] == 2
        and entry["style_revision"] == entry["view_revision"] == 1
    )
    run("export", "--zoom", 0, "--format", "r16", "-o", tmp_path / "tiles", check=True)
    metadata = json.loads((tmp_path / "tiles/metadata.json").read_text())
    assert json.loads(metadata["parameters"])["revision"] == 2


def test_v_follows_the_look_and_the_preset(tmp_path):
    def version(daemon, **parameters):
        return dict(query_of(daemon.get("/v1/tile.json", **parameters).ok().json()))["v"]

    versions = []
    for gain in 0.4, 0.6:
        (tmp_path / "config.json").write_text(json.dumps({"presets": {"mine": {"gain": gain}}}))
        with Daemon("--config", tmp_path / "config.json") as daemon:
            looks = dict(preset="mine"), {}, dict(style="relief"), dict(lift=0)
            versions.append([version(daemon, **look) for look in looks])
    first, second = versions
    assert len(set(first)) == 4 and first[0] != second[0] and first[1:] == second[1:]


def test_names_for_a_proxy_are_passed_on_as_text(daemon):
    query = "?_key=a%26b%3D%7Bx%7D+%23&_t=1&_t=2&_bare&_%7Bz%7D=1&v=old"
    passed = [("_key", "a&b={x} #"), ("_t", "1"), ("_t", "2"), ("_bare", ""), ("_{z}", "1")]
    style = daemon.get("/v1/style.json" + query).ok().json()
    for source in daemon.get("/v1/tile.json" + query).ok().json(), *style["sources"].values():
        assert [pair for pair in query_of(source) if pair[0][0] == "_"] == passed
        assert ("v", "old") not in query_of(source)
        daemon.get(source["tiles"][0].removeprefix(daemon.base).format(z=0, x=0, y=0)).ok()
    posted = daemon.post("/v1/tile.json", {"_key": "k", "_n": 5, "_note": [{}]}).ok().json()
    assert query_of(posted)[-2:] == [("_key", "k"), ("_n", "5")]


def test_a_presets_comments_stay_on_the_server(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"presets": {"mine": {"_why": "private"}}}))
    with Daemon("--config", tmp_path / "config.json") as daemon:
        assert b"private" not in daemon.get("/v1/tile.json", preset="mine").ok().body
