"""Input as people write it: what means the same, and what is refused by name."""

import json

import numpy as np
import pytest

from harness import catalog
from sketches import data_url, png_of

MAP = "/v1/heightmap"


def etag(reply):
    return reply.ok().headers["ETag"]


@pytest.mark.parametrize(
    "query",
    [
        "width=16&seed=7",
        "SEED=7&Width=16",
        "seed=+7+&width=%2016",
        "seed=7&width=16.0",
        "seed=7&width=1.6e+1",
        "seed=7&width=16&&v=3&_=1&_t=a&_t=b&v",
        "seed=7&width=16&x=-0",
        "seed=7&width=16&algorithm=PERLIN&Min-Elevation=-2000&octaves=Auto&wavelength=16384",
        "seed=7&width=16&height=16&span=65536&range=-2000,3000&flip=no",
        "seed=7&width=16&center=32768,+32768",
        "seed=7&width=16&style=landmask&lift=3&scale=2",
    ],
)
def test_queries_that_mean_the_same(daemon, query):
    assert etag(daemon.get(f"{MAP}?{query}")) == etag(daemon.get(MAP, seed=7, width=16))


@pytest.mark.parametrize(
    "body",
    [
        b'{"seed":7,"width":16}',
        b'{"seed":"7","width":"16"}',
        b'{"seed":7.0,"width":16.0}',
        b'\xef\xbb\xbf{"seed":7,\r\n"width":16}\r\n',
        b'{" Seed ":" 7 ","width":16,"_note":[{}]}',
        b'{"seed":7,"width":16,"height":null,"center":null,"size":null,"flip":false}',
        b'{"seed":7,"width":16,"center":[32768,"32768"]}',
    ],
)
def test_bodies_that_mean_the_same(daemon, body):
    assert etag(daemon.post(MAP, body)) == etag(daemon.get(MAP, seed=7, width=16))


def test_large_whole_seeds_keep_their_digits(daemon):
    seed = 2**63 - 1
    assert etag(daemon.post(MAP, {"seed": seed, "width": 2})) == etag(
        daemon.get(MAP, seed=str(seed), width=2)
    )


def test_a_seed_is_the_same_however_its_accents_are_encoded(daemon):
    joined, apart = "\u00c5sa \ud55c", "A\u030asa \u1112\u1161\u11ab"
    for path, more in (MAP, dict(width=8)), ("/v1/tile.json", {}):
        first, second = (daemon.get(path, seed=seed, **more).ok() for seed in (joined, apart))
        assert first.body == second.body
    grows = "\u0958" * 341  # each becomes two characters
    assert "1024" in daemon.get(MAP, seed=grows, width=8).problem(400, "seed")


@pytest.mark.parametrize("blank", "\t\x85\xa0\u2003\u2028\u202f\u3000\u200b\u200e\u2060\ufeff")
def test_what_cannot_be_seen_around_a_name_or_a_value_does_not_count(daemon, blank):
    def pad(text):
        return f"{blank} {text} {blank}"

    plain = dict(seed="山 é", width="8", algorithm="perlin", flip="true", v="1", _key="1")
    padded = {pad(name): pad(value) for name, value in plain.items()}
    layers, path = ["slope", "elevation"], MAP + ".npy"
    expected = etag(daemon.get(path, **plain, center="1,2", layer=",".join(layers)))
    padded["center"], layers = f"{pad(1)},{pad(2)}", list(map(pad, layers))
    assert etag(daemon.get(path, **padded, layer=",".join(layers))) == expected
    assert etag(daemon.post(path, {**padded, "layer": layers})) == expected
    assert etag(daemon.get(MAP, seed=blank, width=2)) == etag(daemon.get(MAP, seed="", width=2))


def test_every_seed_is_its_own_world(daemon):
    seeds = ["a", "A", "7", "07", "7.0", "a b", "a+b", "a-b", "a_b", "é", "山", "", "x" * 1024]
    seeds += ["a\xa0b", "a\u200bb", "ab", "à", "\u2764", "\u2764\ufe0f", "a\u200d"]
    assert len({daemon.get(MAP, seed=seed, width=8).ok().body for seed in seeds}) == len(seeds)


@pytest.mark.parametrize(
    "query, parameter, hint",
    [
        ("octave=3", "octave", 'did you mean "octaves"'),
        ("sede=1", "sede", '"seed"'),
        ("banana=1", "banana", "/v1/catalog"),
        ("seed=1&Seed=2", "Seed", "twice"),
        ("width=16386", "width", "1 to 16385"),
        ("width=0", "width", "1 to 16385"),
        ("width=10.5", "width", "whole"),
        ("width=", "width", "whole"),
        ("width", "width", "no value"),
        ("width=1", "width", "spacing"),
        ("x=nan", "x", "number"),
        ("x=inf", "x", "number"),
        ("x=0x10", "x", "number"),
        ("x=1,5", "x", "number"),
        ("x=1e999", "x", "number"),
        ("y=1.2e12", "y", "1099511627776"),
        ("spacing=0.009", "spacing", "0.01"),
        ("span=1", "span", "0.01"),
        ("spacing=1e9&width=9000", "spacing", "2^40"),
        ("spacing=1&span=9", "span", "not both"),
        ("center=1,2&y=3", "center", "not both"),
        ("center=5", "center", "comma"),
        ("algorithm=perlim", "algorithm", "perlin"),
        ("min_elevation=3000", "min_elevation", "above"),
        ("range=5,5", "range", "above"),
        ("octaves=24&lacunarity=4", "octaves", "at most 12"),
        ("size=512", "size", "tiles"),
        ("style=landmask&contrast=world", "contrast", "style outline"),
        ("lift=-1", "lift", "0 to"),
        ("flip=maybe", "flip", "true"),
        ("encoding=terrarium", "encoding", ".png"),
        ("seed=a%00b", "seed", "NUL"),
        ("seed=%ff", "seed", "UTF-8"),
        ("seed=" + "x" * 1025, "seed", "1024"),
        ("%ff%0d%0az=1", "\\xff\\x0d\\x0az", "unknown"),
        ("preset=none", "preset", "no preset"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_queries_name_the_parameter_and_the_fix(daemon, query, parameter, hint):
    assert hint in daemon.get(f"{MAP}?{query}").problem(400, parameter)


@pytest.mark.parametrize(
    "body, parameter, hint",
    [
        (b"seed=7", None, "line 1"),
        (b"[1]", None, "object"),
        (b'{"seed":1,}', None, "column"),
        (b'{"seed":1,"seed":2}', "seed", "twice"),
        (b'{"width":1,"Width":2}', "Width", "twice"),
        (b'{"seed":18446744073709551615}', None, "quotation"),
        (b'{"seed":1e30}', "seed", "quotation"),
        (b'{"seed":1.5}', "seed", "quotation"),
        (b'{"width":true}', "width", "whole"),
        (b'{"width":[1]}', "width", "whole"),
        (b'{"widht":null}', "widht", '"width"'),
        ('{"seed":1}'.encode("utf-16"), None, "UTF-8"),
        (b"[" * 5000, None, "depth"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_bodies_name_the_cause(daemon, body, parameter, hint):
    assert hint in daemon.post(MAP, body).problem(400, parameter)


def test_long_text_is_cut_between_characters(daemon):
    for padding in range(4):
        reply = daemon.get(MAP, algorithm="x" * padding + "𝄞" * 99)
        assert "𝄞..." in reply.problem(400, "algorithm")


def test_a_thousand_arguments_get_an_answer(daemon):
    assert daemon.get(MAP + "?width=2&" + "&".join(f"_{i}=1" for i in range(1500))).status == 200
    assert "more than" in daemon.get(MAP, **{f"a{i}": 1 for i in range(1500)}).problem(400, "a96")


def test_one_file_serves_every_route(daemon):
    body = {
        "seed": 7,
        "width": 33,
        "center": "5,5",
        "span": 99,
        "range": "fit",
        "flip": True,
        "style": "landmask",
    }
    for path in MAP, "/v1/image":
        daemon.post(path, body).ok()
    assert etag(daemon.post("/v1/tiles/1/0/0.png", body)) == etag(
        daemon.get("/v1/tiles/1/0/0.png", seed=7, style="landmask")
    )
    daemon.post("/v1/tiles/1/0/0.png", {**body, "width": -1}).problem(400, "width")


def test_limits_of_each_route(daemon):
    assert "256, 257, 512 or 513" in daemon.get("/v1/tiles/0/0/0.png", size=300).problem(
        400, "size"
    )
    assert "16385" in daemon.get("/v1/image", width=10, height=16386).problem(400, "height")


def catalog_entries():
    for section, kind in ("algorithms", "algorithm"), ("styles", "style"), ("views", "view"):
        for name, entry in catalog()[section].items():
            yield pytest.param({kind: name}, entry, id=name)


def other_values(name, schema, parameters):
    """Two sets of values that differ in the named parameter alone."""
    base = data_url(png_of(np.arange(256, dtype="u1").reshape(16, 16)))
    if name == "base":
        return {}, {name: base}
    if name == "base_range":
        return {"base": base}, {"base": base, name: "0,100"}
    if name == "guide":
        extent = parameters["extent"]["default"]
        land = {"kind": "land", "points": [[extent / 2, extent / 2]], "radius": extent / 4}
        return {}, {name: json.dumps([land])}
    return {}, {name: other_value(schema)}


def other_value(schema):
    if "enum" in schema:
        return next(word for word in schema["enum"] if word != schema["default"])
    if schema["type"] == "boolean":
        return not schema["default"]
    if "minimum" not in schema:
        return "other"
    if isinstance(schema["default"], str):
        return schema["minimum"]
    step = max(abs(schema["default"]) // 8, 1 if schema["type"] == "integer" else 0.0625)
    return schema["default"] + (step if schema["default"] + step <= schema["maximum"] else -step)


@pytest.mark.parametrize("choice, entry", catalog_entries())
def test_the_catalog_tells_the_truth_and_the_key_follows_it(daemon, choice, entry):
    def tag(**values):
        reply = daemon.get("/v1/image", {"If-None-Match": "*"}, width=8, **choice, **values)
        assert reply.status == 304, reply.body
        return reply.headers["ETag"]

    assert entry["description"]
    assert tag() == tag(**{name: schema["default"] for name, schema in entry["parameters"].items()})
    for name, schema in entry["parameters"].items():
        assert schema["description"] and schema["type"]
        usual, other = other_values(name, schema, entry["parameters"])
        assert tag(**other) != tag(**usual), name
        if "maximum" in schema:
            daemon.get("/v1/image", **choice, **{name: schema["maximum"] + 1}).problem(400, name)


def test_too_much_lift_is_refused_only_where_it_would_be_drawn(daemon):
    for path in "/v1/image", "/v1/tiles/0/0/0.png", "/v1/tile.json":
        assert "1024" in daemon.get(path, exaggeration=11).problem(400, "exaggeration")
    for path in "/v1/heightmap", "/v1/tiles/0/0/0.f32", "/v1/style.json":
        daemon.get(path, exaggeration=11).ok()
