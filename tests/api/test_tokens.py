"""`world=TOKEN`, and a guided world on every route."""

import base64
import io
import json
import random
import zipfile
import zlib
from urllib.parse import parse_qs, urlsplit

import pytest

from harness import ROOT, Daemon, run
from sketches import KINDS, LEVEL, random_guide, shape, stroke

LEVEL_WORLD = dict(algorithm="region", seed="7", guide=LEVEL)

# Users store tokens, so this one must give the example's world in every later release.
VERSION_1 = (ROOT / "tests/released/token-1.txt").read_text().strip()


def token_of(daemon, **world):
    return daemon.post("/v1/tile.json", world).ok().json()["world"]


def packed(values):
    text = values if isinstance(values, bytes) else json.dumps(values).encode()
    return "1" + base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")


@pytest.mark.parametrize("algorithm", ["region", "island", "continents"])
def test_a_guided_worlds_tiles_come_by_plain_get(daemon, algorithm):
    world = dict(
        algorithm=algorithm,
        seed="a b&c",
        raininess=1.3,
        guide=random_guide(algorithm, random.Random(1), 12),
    )
    (template,) = (
        daemon.post("/v1/tile.json", dict(world, encoding="terrarium")).ok().json()["tiles"]
    )
    query = parse_qs(urlsplit(template).query)
    assert "world" in query and "revision" in query and "%" not in template
    wanted = daemon.post("/v1/tiles/2/1/2.png", dict(world, encoding="terrarium")).ok().body
    assert daemon.get(template.removeprefix(daemon.base).format(z=2, x=1, y=2)).ok().body == wanted


@pytest.mark.parametrize("algorithm", ["region", "continents"])
def test_a_hundred_strokes_fit_in_8_kb(daemon, algorithm):
    chance = random.Random(2)
    guide = [
        shape(
            algorithm, chance.choice(KINDS), stroke(chance, 16, 0.02), chance.uniform(0.012, 0.05)
        )
        for _ in range(100)
    ]
    (template,) = (
        daemon.post("/v1/tile.json", dict(algorithm=algorithm, guide=guide)).ok().json()["tiles"]
    )
    print(f"\n{len(template)} bytes")
    assert len(template) < 8000
    daemon.get(template.removeprefix(daemon.base).format(z=0, x=0, y=0)).ok()


def test_only_a_guide_or_an_awkward_seed_takes_a_token(daemon):
    plain, awkward = (
        daemon.get("/v1/tile.json", seed=seed).json()["tiles"][0] for seed in ("a-1", "é/ü")
    )
    assert "seed=a-1" in plain and "world=" not in plain
    assert "world=" in awkward and "seed=" not in awkward


def test_tilejson_shows_the_values_that_a_token_hides(daemon):
    parameters = daemon.get("/v1/tile.json", preset="level", seed="é/ü").json()["parameters"]
    assert (parameters["seed"], parameters["extent"]) == ("é/ü", 8192) and parameters["guide"]


def test_the_requests_own_values_win_and_a_presets_lose(daemon):
    token = token_of(daemon, algorithm="simplex", seed="mine", warp=0.3)
    wanted = daemon.get("/v1/heightmap", algorithm="simplex", seed="mine", warp=0.1, width=9).body
    assert (
        daemon.get("/v1/heightmap", world=token, warp=0.1, width=9, preset="ridges").ok().body
        == wanted
    )


def test_a_stored_token_gives_its_world(daemon):
    wanted = daemon.post("/v1/heightmap", dict(LEVEL_WORLD, width=129)).ok().body
    assert daemon.get("/v1/heightmap", world=VERSION_1, width=129).ok().body == wanted


def test_a_guide_works_on_every_route(daemon, tmp_path):
    token, text = token_of(daemon, **LEVEL_WORLD), json.dumps(LEVEL)
    as_query = dict(LEVEL_WORLD, guide=text)
    for path, more in (
        ("/v1/point", dict(center="lake", layer="water")),
        ("/v1/image", dict(width=64)),
        ("/v1/style.json", {}),
    ):
        replies = (
            daemon.post(path, dict(LEVEL_WORLD, **more)),
            daemon.get(path, **as_query, **more),
            daemon.get(path, world=token, **more),
        )
        assert len({reply.ok().body for reply in replies[: 2 if "style" in path else 3]}) == 1

    wanted = daemon.get("/v1/tiles/1/0/1.r16", world=token).ok().body
    entries = [
        dict(path="/v1/tiles/1/0/1.r16", **world)
        for world in (LEVEL_WORLD, dict(world=token), dict(preset="level"))
    ]
    with zipfile.ZipFile(
        io.BytesIO(daemon.post("/v1/batch.zip", dict(requests=entries)).ok().body)
    ) as archive:
        for listed in json.loads(archive.read("manifest.json"))["files"]:
            assert (
                archive.read(listed["name"])
                == wanted
                == daemon.post(listed["path"], listed["parameters"]).body
            )
    assert run("get", "/v1/tiles/1/0/1.r16", "--data", json.dumps(LEVEL_WORLD)).stdout == wanted
    operands = [f"{name}={value}" for name, value in as_query.items()]
    for flags in ["--zoom", "0"], ["--zoom", "1", "--resume"]:
        assert (
            run("export", *flags, "--format", "r16", "-o", tmp_path / "tiles", *operands).returncode
            == 0
        )
    assert (tmp_path / "tiles/1/0/1.r16").read_bytes() == wanted


def test_two_guides_never_share_a_result(daemon):
    dot = dict(kind="hills", points=[[4000, 4000], [4500, 4000], [4000, 4500]], radius=500)
    changes = [
        {},
        dict(kind="lake"),
        dict(radius=501),
        dict(fill=True),
        dict(height=300),
        dict(points=dot["points"][:2]),
    ]
    guides = [[{**dot, **change}] for change in changes] + [[dot, dot], []]
    tags = {
        daemon.request(
            "HEAD",
            "/v1/heightmap?algorithm=region&guide="
            + json.dumps(guide, separators=",:").replace('"', "%22"),
        )
        .ok()
        .headers["ETag"]
        for guide in guides
    }
    assert len(tags) == len(guides)


def test_the_work_of_a_guide_counts():
    world, heavy = dict(algorithm="region", width=9, spacing=4), random_guide(
        "region", random.Random(3), 500
    )
    with Daemon("--max-work", 0.35) as strict:
        strict.post("/v1/heightmap", dict(world, guide=LEVEL)).ok()
        assert "--max-work" in strict.post("/v1/heightmap", dict(world, guide=heavy)).problem(
            400, "guide"
        )


@pytest.mark.parametrize(
    "token, hint",
    [
        ("", "version 1"),
        ("2AAAA", "version 1"),
        (VERSION_1[:-5], "cut short"),
        ("1" + "!" * 20, "damaged"),
        (packed([1]), "damaged"),
        (packed(dict(width=9)), "damaged"),
        (packed(dict(world="1")), "damaged"),
        (packed(dict(algorithm="region", base="@x")), "damaged"),
        (packed(b'{"seed":"7"' + b" " * 10**7 + b"}"), "damaged"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_token_is_refused(daemon, token, hint):
    assert hint in daemon.get("/v1/heightmap", world=token).problem(400, "world")


def test_a_token_asserts_its_revision(daemon):
    daemon.get("/v1/heightmap", world=packed(dict(algorithm="island", revision=1))).problem(
        409, "revision"
    )
