"""/v1/openapi.json is valid, and true of the server."""

import json
import subprocess

import pytest
from jsonschema import Draft202012Validator

from harness import PATIENCE, ROOT, Daemon, catalog

SMALL = {
    "/v1/heightmap": dict(width=4),
    "/v1/image": dict(width=4),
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
        assert reply.headers.get_content_type() in responses["200"]["content"], path
        assert set(responses["200"].get("headers", [])) == {
            name for name in reply.headers if name.startswith("X-Terrain-")
        }, path
        assert ("206" in responses) == ("Accept-Ranges" in reply.headers), path
        assert ("304" in responses) == ("ETag" in reply.headers), path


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
