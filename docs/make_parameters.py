"""Prints parameters.md from what the terraind binary, given as the argument, says of its tables."""

import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from typing import Any

Json = dict[str, Any]

INTRODUCTION = """\
# Parameters

<!-- Made by `make docs` from the parameter tables in src/. Change those, not this page. -->

Every route takes the same flat names, in a query string or in a JSON object. Names and choices
ignore letter case, and `-` equals `_`. A value that is out of range, or not meant for the chosen
algorithm, style or view, is refused with a 400 that names it. `/v1/catalog` and `/v1/openapi.json`
give all this to programs.

A dash for a default means that there is none, or that it depends on other values.
"""


def ask(binary: str, path: str) -> Json:
    document: Json = json.loads(subprocess.check_output([binary, "get", path]))
    return document


def literal(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def accepted(schema: Json) -> str:
    if "enum" in schema:
        return ", ".join(map(literal, schema["enum"]))
    if "type" not in schema:
        return f"one or more of {accepted(schema['anyOf'][0])}"
    if "minimum" not in schema:
        return {"boolean": "`true`, `false`", "array": "a list"}.get(schema["type"], "text")
    words = [literal(word) for choice in schema.get("anyOf", []) for word in choice.get("enum", [])]
    whole = "whole, " if "integer" in schema["type"] else ""
    return ", or ".join([f"{whole}{schema['minimum']:,} to {schema['maximum']:,}", *words])


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines
    )


def parameter_row(name: str, schema: Json) -> list[str]:
    is_fixed = schema.get("default", "") != "" and not schema.get("derived")
    default = literal(schema["default"]) if is_fixed else "–"
    return [literal(name), default, accepted(schema), schema["description"]]


def parameter_table(schemas: Json) -> str:
    if not schemas:
        return "It has no parameters of its own.\n"
    return table(
        ["Name", "Default", "Values", "Meaning"],
        (parameter_row(name, schema) for name, schema in schemas.items()),
    )


def group_sections(shared: Json) -> Iterator[str]:
    for group in dict.fromkeys(schema["x-group"] for schema in shared.values()):
        yield f"## {group}\n"
        yield parameter_table(
            {name: schema for name, schema in shared.items() if schema["x-group"] == group}
        )


def implied_defaults(entry: Json, shared: Json) -> Json:
    """The defaults that choosing an algorithm or a style gives to parameters outside it."""
    implied = {
        name: schema["default"]
        for name, schema in entry["parameters"].items()
        if name in shared and schema.get("derived")
    }
    return implied | {name: entry[name] for name in ["lift"] if name in entry}


def choice_sections(title: str, entries: Json, shared: Json) -> Iterator[str]:
    yield f"## {title}\n"
    for name, entry in entries.items():
        yield f"### {literal(name)}\n"
        yield entry["description"] + "\n"
        if implied := implied_defaults(entry, shared):
            pairs = (literal(f"{parameter}={value}") for parameter, value in implied.items())
            yield f"Defaults: {', '.join(pairs)}.\n"
        yield parameter_table(
            {
                parameter: schema
                for parameter, schema in entry["parameters"].items()
                if parameter not in shared
            }
        )


def span(ends: list[float]) -> str:
    return f"{ends[0]:,g} to {ends[1]:,g}"


def layer_row(name: str, layer: Json, algorithms: Json) -> list[str]:
    ranges = {
        algorithm: entry["layers"][name]["range"]
        for algorithm, entry in algorithms.items()
        if name in entry["layers"]
    }
    is_fixed = all(ends == layer["range"] for ends in ranges.values())
    return [
        literal(name),
        layer["unit"],
        span(layer["range"]) if is_fixed else "the world's",
        "all" if len(ranges) == len(algorithms) else ", ".join(map(literal, ranges)),
        layer["description"],
    ]


def file_sections(catalog: Json) -> Iterator[str]:
    yield "## Layers\n"
    yield table(
        ["Name", "Unit", "Range", "Algorithms", "Meaning"],
        (
            layer_row(name, layer, catalog["algorithms"])
            for name, layer in catalog["layers"].items()
        ),
    )
    yield "## Outputs\n"
    yield table(
        ["Route", "Formats", "Default", "As tiles", "Returns"],
        (
            [
                literal(output["path"]),
                ", ".join(map(literal, output["formats"])),
                literal(output["default"]),
                ", ".join(map(literal, output["tiles"])),
                output["description"],
            ]
            for output in catalog["outputs"].values()
        ),
    )
    yield "## Formats\n"
    yield table(
        ["Extension", "Packing", "File"],
        (
            [
                literal(name),
                literal(form["packing"]) if "packing" in form else "",
                form["description"],
            ]
            for name, form in catalog["formats"].items()
        ),
    )
    yield "## Packings\n"
    yield table(
        ["Name", "An `encoding`", "Samples"],
        (
            [literal(name), "yes" if packing["encoding"] else "no", packing["description"]]
            for name, packing in catalog["packings"].items()
        ),
    )


def engine_limits(engine: Json) -> str:
    limits = [
        "a square" * engine["square"],
        f"a spacing of {span(engine['spacing'])} m" if "spacing" in engine else "",
        f"a span of {engine['widest']:,g} m" if "widest" in engine else "",
        f"a relief of {engine['tallest']:,g} m" if "tallest" in engine else "",
    ]
    return ", ".join(filter(None, limits))


def engine_sections(engines: Json) -> Iterator[str]:
    yield "## Engines\n"
    yield table(
        ["Name", "Usual widths", "Default", "Limits", "Heights", "Normals"],
        (
            [
                literal(name),
                ", ".join(map(str, engine["sizes"])),
                str(engine["default"]),
                engine_limits(engine),
                literal(engine["heights"]),
                literal(engine["normals"]),
            ]
            for name, engine in engines.items()
        ),
    )
    for engine in engines.values():
        yield f"### {engine['title']}\n"
        yield engine["steps"]


def reference(binary: str) -> str:
    catalog = ask(binary, "/v1/catalog")
    schemas = ask(binary, "/v1/openapi.json")["components"]["schemas"]
    shared = {name: schema for name, schema in schemas.items() if "x-group" in schema}
    parts = [INTRODUCTION, *group_sections(shared), *file_sections(catalog)]
    for kind in "algorithms", "styles", "views":
        parts += choice_sections(kind.capitalize(), catalog[kind], shared)
    return "\n".join([*parts, *engine_sections(catalog["engines"])])


if __name__ == "__main__":
    sys.stdout.buffer.write(reference(sys.argv[1]).encode())
