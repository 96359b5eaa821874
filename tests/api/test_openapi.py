"""/v1/openapi.json is valid, and true of the server."""

import json
import shutil
import subprocess

import pytest
from jsonschema import Draft202012Validator

from harness import PATIENCE, ROOT, Daemon, catalog

SMALL = {
    "/v1/heightmap": dict(width=4),
    "/v1/image": dict(width=4),
    "/v1/features": dict(width=4),
    "/v1/mesh": dict(width=4),
    "/v1/kit": dict(width=4, engine="blender"),
    "/v1/point": dict(x=1, y=2),
    "/v1/batch": dict(requests=[dict(path="/v1/heightmap", width=4)]),
}


@pytest.fixture(scope="module")
def document(daemon):
    return daemon.get("/v1/openapi.json").ok().json()


def operations(document):
    return [
        (path, method, item[method])
        for path, item in document["paths"].items()
        for method in ("get", "post")
        if method in item
    ]


def is_valid_openapi(document, folder):
    (folder / "openapi.json").write_text(json.dumps(document))
    result = subprocess.run(
        [ROOT / "node_modules/.bin/validate-api", folder / "openapi.json"],
        stdout=subprocess.PIPE,
        text=True,
        timeout=PATIENCE,
    )
    print(result.stdout)
    return result.returncode == 0


def body_validator(document, path):
    schema = document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": document["components"]})


def closed(schema):
    """The same, but refusing members that it does not name."""
    if not isinstance(schema, dict):
        return schema
    schema = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **schema} if "properties" in schema else schema


def assert_described(document, response, reply):
    schema = response["content"][reply.headers.get_content_type()]["schema"]
    if "json" in reply.headers["Content-Type"]:
        assert "$ref" in schema
        schemas = {"schemas": closed(document["components"]["schemas"])}
        Draft202012Validator({**schema, "components": schemas}).validate(reply.json())
    else:
        is_text = reply.headers.get_content_maintype() == "text"
        assert (schema["type"], schema.get("format")) == ("string", None if is_text else "binary")
    for name, header in response.get("headers", {}).items():
        text, kind = reply.headers[name], header["schema"]["type"]
        if text is None and not header.get("required"):
            continue
        value = text if kind == "string" else json.loads(f"[{text}]" if kind == "array" else text)
        Draft202012Validator(header["schema"]).validate(value)
    sent = {name for name in reply.headers if name.startswith("X-Terrain-")}
    assert sent <= set(response.get("headers", []))


def test_a_public_validator_accepts_it(document, tmp_path):
    assert document["openapi"].startswith("3.1.")
    assert is_valid_openapi(document, tmp_path)
    assert not is_valid_openapi({**document, "components": {}}, tmp_path)


def test_its_schemas_are_json_schema_and_allow_their_defaults(document):
    for schema in document["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)
        for choice in [schema, *schema.get("anyOf", [])]:
            if "default" in choice:
                Draft202012Validator(choice).validate(choice["default"])


def test_names_are_unique_as_code_generators_need(document):
    ids = [operation["operationId"] for _, _, operation in operations(document)]
    assert len(set(ids)) == len(ids)
    for path, _, operation in operations(document):
        names = [parameter["name"] for parameter in document["paths"][path].get("parameters", [])]
        names += [each["$ref"].rpartition("/")[2] for each in operation.get("parameters", [])]
        assert len(set(names)) == len(names), path


def test_every_operation_answers_as_it_says(daemon, document):
    for template, method, operation in operations(document):
        path, values = template.format(z=1, x=0, y=1), SMALL.get(template.partition(".")[0], {})
        reply = (daemon.get(path, **values) if method == "get" else daemon.post(path, values)).ok()
        responses = operation["responses"]
        assert_described(document, responses["200"], reply)
        assert set(responses["200"].get("headers", [])) - {"X-Terrain-Warning"} == {
            name for name in reply.headers if name.startswith("X-Terrain-")
        }, path
        assert ("206" in responses) == ("Accept-Ranges" in reply.headers), path
        assert ("304" in responses) == ("ETag" in reply.headers), path


@pytest.mark.parametrize(
    "path, values",
    [
        ("/v1/point", dict(algorithm="island", x=1, y=2, layer=",".join(catalog()["layers"]))),
        ("/v1/heightmap.npy", dict(width=4, layer="elevation,slope")),
        ("/v1/heightmap.r16", dict(width=4, spacing=0.1)),
        ("/v1/tile.json", dict(encoding="mapbox")),
    ],
    ids=["every layer", "several ranges", "a warning", "an encoding"],
)
def test_fuller_replies_are_described_too(daemon, document, path, values):
    response = document["paths"][path]["get"]["responses"]["200"]
    assert_described(document, response, daemon.get(path, **values).ok())


def test_presets_and_refusals_are_described(document):
    with Daemon("--config", ROOT / "config/terraind.json") as daemon:
        response = document["paths"]["/v1/catalog"]["get"]["responses"]["200"]
        assert_described(document, response, daemon.get("/v1/catalog").ok())
        for path in "/v1/heightmap?width=0", "/v1/nothing":
            problem = document["components"]["responses"]["problem"]
            assert_described(document, problem, daemon.get(path))


def test_a_generated_client_type_checks_and_runs(daemon, document, tmp_path):
    def call(*words):
        return subprocess.check_output(words, cwd=tmp_path, text=True, timeout=PATIENCE)

    (tmp_path / "openapi.json").write_text(json.dumps(document))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copy(ROOT / "tests/client/client.ts", tmp_path)
    call("node_modules/.bin/openapi-typescript", "openapi.json", "-o", "api.d.ts")
    flags = "--strict --module nodenext --target es2022 --typeRoots none".split()
    subprocess.run(["node_modules/.bin/tsc", *flags, "client.ts"], cwd=tmp_path, check=True)
    points = daemon.get("/v1/point", seed=7, points="[[0,0],[10,20]]", layer="slope").json()
    assert json.loads(call("node", "client.js", daemon.base)) == {
        "slopes": 2 * [[point["slope"] for point in points["points"]]],
        "bytes": 32,
        "texts": "image/png application/zip image/tiff 3.0.0 terrarium ok width".split(),
    }


@pytest.mark.parametrize("kind", ["algorithm", "style", "view"])
def test_it_has_all_that_the_catalog_has(document, kind):
    validator = body_validator(document, "/v1/image")
    for name, entry in catalog()[f"{kind}s"].items():
        defaults = {key: schema["default"] for key, schema in entry["parameters"].items()}
        assert set(defaults) <= set(validator.schema["properties"])
        validator.validate({kind: name, **defaults})


@pytest.mark.parametrize(
    "body, accepted",
    [
        (dict(octaves="auto", gain=1), True),
        (dict(octaves=3, center="coast"), True),
        (dict(seed=7, center=[1, 2], range=[0, 9]), True),
        (dict(seed=1.5), False),
        (dict(center=[1, 2, 3]), False),
        (dict(octaves="many"), False),
        (dict(octaves=25), False),
        (dict(gain=1.5), False),
        (dict(algorithm="voronoi"), False),
        (dict(flip=7), False),
    ],
    ids=str,
)
def test_it_judges_a_body_as_the_server_does(daemon, document, body, accepted):
    assert body_validator(document, "/v1/heightmap").is_valid(body) == accepted
    assert daemon.post("/v1/heightmap", {**body, "width": 4}).status == (200 if accepted else 400)


def test_it_names_the_public_address():
    with Daemon("--public-url", "https://maps.example/terrain/") as daemon:
        servers = daemon.get("/v1/openapi.json").json()["servers"]
    assert servers == [{"url": "https://maps.example/terrain"}]
