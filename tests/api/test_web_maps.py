"""TileJSON and the MapLibre style."""

import pytest

from harness import Daemon

AWKWARD_SEED = "a&b=c #{x} 100% +山/?"


def fetch(daemon, source, base=None):
    (template,) = source["tiles"]
    assert template.startswith(base or daemon.base)
    return daemon.get(template.removeprefix(base or daemon.base).format(z=2, x=1, y=3)).ok()


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        dict(encoding="terrarium", size=512, sea="flat"),
        dict(encoding="mapbox", extent=1e9),
        dict(style="landmask", lift=2.5, algorithm="simplex", gain=0.1 + 0.2),
    ],
    ids=str,
)
def test_tilejson_leads_to_the_tiles_that_it_describes(daemon, parameters):
    document = daemon.get("/v1/tile.json", seed=AWKWARD_SEED, **parameters).ok().json()
    tile = fetch(daemon, document)
    assert tile.body == daemon.get("/v1/tiles/2/1/3.png", seed=AWKWARD_SEED, **parameters).body
    assert document["tilejson"] == "3.0.0" and document["tileSize"] == tile.image().width
    assert document.get("encoding") == parameters.get("encoding")
    for zoom, status in (document["maxzoom"], 200), (document["maxzoom"] + 1, 404):
        assert daemon.get(f"/v1/tiles/{zoom}/0/0.png", **parameters).status == status


def test_urls_survive_a_proxy():
    with Daemon("--public-url", "https://maps.example/terrain/") as daemon:
        document = daemon.get("/v1/tile.json", {"Host": "inside:81"}, seed=5).json()
        assert (
            fetch(daemon, document, "https://maps.example/terrain").body
            == daemon.get("/v1/tiles/2/1/3.png", seed=5).body
        )


def test_a_host_header_cannot_shape_the_urls(daemon):
    assert "--public-url" in daemon.get("/v1/tile.json", {"Host": 'a/"?b'}).problem(400)


def test_the_style_drapes_a_flat_picture_on_true_terrain(daemon):
    style = daemon.get("/v1/style.json", seed=AWKWARD_SEED, lift=30).ok().json()
    terrain = style["sources"][style["terrain"]["source"]]
    picture = style["sources"][style["layers"][0]["source"]]
    tile = "/v1/tiles/2/1/3.png"
    assert fetch(daemon, picture).body == daemon.get(tile, seed=AWKWARD_SEED, lift=0).body
    assert (
        fetch(daemon, terrain).body
        == daemon.get(tile, seed=AWKWARD_SEED, sea="flat", encoding=terrain["encoding"]).body
    )
    assert style["terrain"]["exaggeration"] == pytest.approx(40075016.686 / 65536)
    assert style["terrain"]["source"] not in [layer["source"] for layer in style["layers"]]
    daemon.get("/v1/style.json", encoding="gray16").problem(400, "encoding")
