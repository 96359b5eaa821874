"""Flags, the environment and the config file, with its presets."""

import json
import os
import re
import subprocess

import pytest
from PIL import Image

from harness import ROOT, Daemon, run

PRESETS = {
    "Green-Hills": {
        "description": "Low and round.",
        "seed": 5,
        "octaves": 3,
        "span": 900,
        "style": "landmask",
        "range": "fit",
    }
}
SHIPPED = json.loads((ROOT / "config/terraind.json").read_text())["presets"]


@pytest.fixture
def config(tmp_path):
    def write(content):
        path = tmp_path / "my config.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return write


def in_force(*flags, **options):
    return json.loads(run("--print-config", *flags, check=True, **options).stdout)


def complaint(*flags, env=None):
    result = run("--print-config", *flags, env=env)
    assert result.returncode > 0 and result.stdout == b""
    (line,) = result.stderr.decode().splitlines()
    return line


def test_flags_beat_the_environment_which_beats_the_file(config):
    file = config({"workers": 3, "timeout": 3, "max-queue": 3})
    options = in_force(
        "--workers",
        5,
        env={"TERRAIND_CONFIG": str(file), "TERRAIND_WORKERS": "4", "TERRAIND_TIMEOUT": "4"},
    )
    assert [options[name] for name in ("workers", "timeout", "max-queue", "cache-memory")] == [
        5,
        4,
        3,
        256 << 20,
    ]


def test_what_it_prints_reads_back_the_same(config):
    options = in_force(
        "--config",
        config({"presets": PRESETS}),
        "--cache-dir",
        "/var/cache/é",
        "--access-log",
        "--max-work",
        0.1,
        "--device",
        1,
        "--cache-disk",
        "1.5G",
    )
    assert options["presets"] == PRESETS and options["cache-disk"] == 3 << 29
    assert in_force("--config", config(options)) == options


def test_every_option_is_in_the_help_and_the_manual():
    names = set(in_force()) - {"presets"}
    manual = (ROOT / "docs/operations.md").read_text()
    assert names <= set(re.findall(r"--([a-z-]+)", run("--help", check=True).stdout.decode()))
    assert set(re.findall(r"^\| `--([a-z-]+)", manual, re.M)) == names | {"config"}


def test_the_manual_page_says_all_that_the_help_does():
    page = subprocess.run(
        ["man", "--warnings", "--local-file", "-"],
        input=run("--manual", check=True).stdout,
        env={**os.environ, "MANWIDTH": "300", "LC_ALL": "C.UTF-8"},
        capture_output=True,
    )
    assert (page.returncode, page.stderr) == (0, b"")
    for line in run("--help", check=True).stdout.splitlines():
        assert b" ".join(line.split()) in b" ".join(page.stdout.split())


def test_workers_default_to_the_cpus_that_it_may_use():
    one_cpu = {min(os.sched_getaffinity(0))}
    assert in_force(preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))["workers"] == 1


def test_unknown_and_empty_variables_are_not_errors():
    assert in_force() == in_force(
        env={
            "TERRAIND_PORT": "tcp://127.0.0.1:80",
            "TERRAIND_SERVICE_HOST": "127.0.0.1",
            "TERRAIND_WORKERS": "",
        }
    )


def test_a_file_as_people_write_it(config):
    file = config(
        b'\xef\xbb\xbf{\r\n"Cache_Memory": " 1 GiB ", "WORKERS": "2", "timeout": null,'
        b'\r\n"_comment": "mine", "access_log": "Yes"}\r\n'
    )
    assert in_force("--config", file) == in_force(
        "--cache-memory=1G", "--workers=2", "--access-log"
    )


@pytest.mark.parametrize(
    "content, words",
    [
        (b'{\n"workers": 2,\n}', "line 3"),
        (b"", "line 1"),
        (b"[]", "must be an object"),
        (b'{"workers": 1,\n"workers": 2}', '"workers" at line 2'),
        ({"max-queue": 1, "max_queue": 2}, "given twice"),
        ({"worker": 2}, 'did you mean "workers"'),
        ({"colour": 2}, '"colour"'),
        ({"workers": 0}, "workers must be"),
        ({"cache-memory": "lots"}, "cache-memory must be"),
        ({"listen": 8080}, "HOST:PORT"),
        ({"public-url": "example.org"}, "public-url must be"),
        ({"presets": []}, "presets must be"),
        ({"presets": {"a": 1}}, 'preset "a"'),
        ({"presets": {"a": {"octave": 3}}}, "octaves"),
        ({"presets": {"a": {"gain": 99}}}, 'preset "a": gain must be'),
        ({"presets": {"a": {"preset": "a"}}}, "cannot name another"),
        ({"presets": {"a-b": {}, "A_B": {}}}, "could not tell"),
    ],
    ids=str,
)
def test_a_mistake_names_the_file_and_the_key_or_line(config, content, words):
    line = complaint("--config", config(content))
    assert "my config.json" in line and words in line


def test_a_bad_config_stops_the_server_from_starting(config):
    result = run("--listen", "127.0.0.1:0", "--config", config({"workers": 0}))
    assert result.returncode == 2 and b"listening" not in result.stderr


def test_a_missing_file_is_named(tmp_path):
    assert 'absent.json": No such file' in complaint("--config", tmp_path / "absent.json")


@pytest.mark.parametrize("name", ["TERRAIND_CACHE_MEMORY", "TERRAIND_LISTEN"])
def test_a_bad_variable_is_named(name):
    assert name in complaint(env={name: "lots"})


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--wrokers", 2], "did you mean --workers"),
        (["--workers"], "needs a value"),
        (["--simd", "neon"], "avx2"),
        (["--listen", "127.0.0.1:65536"], "HOST:PORT"),
    ],
    ids=str,
)
def test_a_bad_flag_says_what_would_be_right(flags, words):
    assert words in complaint(*flags)


def test_public_url_is_the_base_of_the_urls_that_it_writes():
    with Daemon("--public-url", "https://example.org/terrain/") as daemon:
        (template,) = daemon.get("/v1/tile.json").ok().json()["tiles"]
    assert template.startswith("https://example.org/terrain/v1/tiles/{z}/")


def test_a_presets_file_is_printed_by_its_name(config):
    presets = {"mine": {"algorithm": "region", "base": "@ramp.png"}}
    file = config({"presets": presets})
    Image.linear_gradient("L").save(file.parent / "ramp.png")
    options = in_force("--config", file)
    assert options["presets"] == presets and in_force("--config", config(options)) == options


def test_a_presets_format_reaches_web_maps(config):
    with Daemon("--config", config({"presets": {"small": {"format": "webp"}}})) as daemon:
        (address,) = daemon.get("/v1/tile.json", preset="small").ok().json()["tiles"]
        sources = daemon.get("/v1/style.json", preset="small").ok().json()["sources"]
    assert ".webp?" in address and ".webp?" in sources["picture"]["tiles"][0]


@pytest.fixture(scope="module")
def with_presets(tmp_path_factory):
    path = tmp_path_factory.mktemp("presets") / "config.json"
    path.write_text(json.dumps({"presets": PRESETS}))
    with Daemon("--config", path) as daemon:
        yield daemon


@pytest.mark.parametrize(
    "path, own, inherited",
    [
        ("/v1/heightmap", dict(width=9), dict(seed=5, octaves=3, span=900, range="fit")),
        ("/v1/heightmap", dict(width=9, seed=6, spacing=2), dict(octaves=3, range="fit")),
        ("/v1/tiles/1/0/0.r16", {}, dict(seed=5, octaves=3)),
        ("/v1/tiles/1/0/0.png", {}, dict(seed=5, octaves=3, style="landmask")),
    ],
    ids=["whole", "overridden", "dropped", "picture"],
)
def test_a_preset_stands_for_its_values(with_presets, daemon, path, own, inherited):
    reply = with_presets.get(path, preset="green_hills", **own).ok()
    spelt_out = daemon.get(path, **own, **inherited).ok()
    assert (reply.body, reply.headers["ETag"]) == (spelt_out.body, spelt_out.headers["ETag"])


def test_presets_are_listed(with_presets):
    entry = with_presets.get("/v1/catalog").json()["presets"]["Green-Hills"]
    assert {"description": entry["description"], **entry["parameters"]} == PRESETS["Green-Hills"]
    assert "Green-Hills" in with_presets.get("/v1/image", preset="x").problem(parameter="preset")


def test_every_shipped_preset_gives_a_tile_with_no_config_file(daemon):
    assert list(daemon.get("/v1/catalog").ok().json()["presets"]) == list(SHIPPED)
    for name in SHIPPED:
        daemon.get("/v1/tiles/0/0/0.png", preset=name).ok()


def test_the_shipped_presets_pass_as_a_config_file_but_are_not_printed_into_one():
    assert in_force("--config", ROOT / "config/terraind.json")["presets"] == SHIPPED
    assert in_force()["presets"] == {}


def test_a_files_preset_replaces_the_shipped_one_of_its_name(config):
    file = config({"presets": {"Old_Map": {"seed": 5}}})
    listed = json.loads(run("get", "/v1/catalog", "--config", file, check=True).stdout)["presets"]
    assert set(listed) == set(SHIPPED) - {"old-map"} | {"Old_Map"}
    ours, plain = (
        run("get", f"/v1/heightmap?width=9&{query}", "--config", file, check=True).stdout
        for query in ("preset=old-map", "seed=5")
    )
    assert ours == plain


def test_a_comment_may_stand_among_the_presets(tmp_path):
    (tmp_path / "config.json").write_text('{"presets": {"_why": "Ours.", "low": {"seed": 5}}}')
    listed = run("get", "/v1/catalog", "--config", tmp_path / "config.json", check=True).stdout
    assert list(json.loads(listed)["presets"]) == ["low", *SHIPPED]
