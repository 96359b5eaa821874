"""TileJSON and the MapLibre style."""

import numpy as np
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
    assert daemon.get(f"/v1/tiles/{document['maxzoom']}/0/0.png", **parameters).status == 200


@pytest.mark.parametrize(
    "parameters,zoom",
    [
        ({}, 14),
        (dict(format="mvt"), 14),
        (dict(extent=1e9), 25),
        (dict(encoding="terrarium"), 12),
        (dict(encoding="terrarium", size=512), 11),
        (dict(encoding="mapbox", algorithm="continents"), 16),
    ],
    ids=str,
)
def test_tilejson_ends_where_the_world_or_the_encoding_does(daemon, parameters, zoom):
    assert daemon.get("/v1/tile.json", **parameters).ok().json()["maxzoom"] == zoom


@pytest.mark.parametrize(
    "extension,parameters",
    [("webp", dict(quality=40)), ("mvt", dict(features="contours,water", interval=250))],
)
def test_tilejson_names_other_formats(daemon, extension, parameters):
    document = daemon.get("/v1/tile.json", format=extension, **parameters).ok().json()
    tile = daemon.get(f"/v1/tiles/2/1/3.{extension}", **parameters).ok()
    assert fetch(daemon, document).body == tile.body
    layers = {layer["id"]: set(layer["fields"]) for layer in document.get("vector_layers", [])}
    fields = {"water": {"kind", "level"}, "contours": {"elevation", "index"}}
    assert layers == (fields if extension == "mvt" else {})
    assert document["description"] and len(document["center"]) == 3


@pytest.mark.parametrize("size,suffix", [(257, ""), (513, ""), (257, "@2x")])
@pytest.mark.parametrize("algorithm", ["perlin", "continents"])
def test_tiles_of_an_odd_size_share_their_edges(daemon, algorithm, size, suffix):
    own, east, south = (
        daemon.get(f"/v1/tiles/6/{x}/{y}{suffix}.f32", algorithm=algorithm, size=size)
        for x, y in ((63, 20), (64, 20), (63, 21))
    )
    assert np.array_equal(own.samples()[:, -1], east.samples()[:, 0])
    assert np.array_equal(own.samples()[-1], south.samples()[0])
    x, spacing = (float(own.headers[f"X-Terrain-{name}"]) for name in ("X", "Spacing"))
    assert x == pytest.approx(63 * spacing * (512 if suffix else size - 1))


def test_an_odd_size_is_only_for_data(daemon):
    daemon.get("/v1/tiles/0/0/0.png", size=257).problem(400, "size")
    daemon.get("/v1/style.json", size=257).problem(400, "size")
    assert daemon.picture(0, 0, 0, size=257, encoding="terrarium").shape == (257, 257, 3)


@pytest.mark.picture
@pytest.mark.parametrize("zoom", [0, 2, 4, 8, 12])
def test_hillshade_shows_relief_at_any_zoom_with_auto(daemon, zoom):
    planet = dict(algorithm="continents", seed=7)
    (summit,) = daemon.get("/v1/point", **planet, center="mountains").json()["points"]
    tile = zoom, *(int(summit[axis] / 40075016.686 * 2**zoom) for axis in "xy")
    shade = daemon.picture(*tile, **planet, style="hillshade", exaggeration="auto")
    land = shade[daemon.tile(*tile, **planet) > 0]
    assert 12 < land.std() < 70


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
