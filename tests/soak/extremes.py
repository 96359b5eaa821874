"""Requests drawn from the ends of every published range, and a search for the worst of them.

Nothing here names an algorithm, style, view, layer or format, so a new one is tried by being in
the catalog.
"""

import json
import math
from dataclasses import dataclass

import numpy as np

from harness import catalog, run
from sketches import data_url, png_of, random_guide

CATALOG = catalog()
SCHEMAS = json.loads(run("get", "/v1/openapi.json", check=True).stdout)["components"]["schemas"]
ROUTES = [*CATALOG["outputs"]] * 3 + ["tile", "point", "batch", "kit"]
TILE_FORMATS = CATALOG["outputs"]["image"]["tiles"] + CATALOG["outputs"]["features"]["tiles"]


def any_value(chance, schema):
    """An end of its range, or anywhere between, with every order of magnitude alike."""
    if "enum" in schema:
        return chance.choice(schema["enum"])
    if "minimum" not in schema:
        return chance.random() < 0.5 if schema.get("type") == "boolean" else None
    low, high = schema["minimum"], schema["maximum"]
    between = low * (high / low) ** chance.random() if low > 0 else chance.uniform(low, high)
    value = chance.choice([low, high, between, between])
    return round(value) if "integer" in schema["type"] else value


def any_values(chance, entry, share):
    drawn = {name: any_value(chance, schema) for name, schema in entry["parameters"].items()}
    return {
        name: value
        for name, value in drawn.items()
        if value is not None and chance.random() < share
    }


def any_side(chance):
    """Sides are limited by output and by view, so try each power of two that a limit may be."""
    return chance.choice([any_value(chance, SCHEMAS["width"]), 400, 4096, 8192, 16384])


def any_base(chance):
    """Ramps pack small, so a body can hold many pixels of them."""
    side = chance.choice([16, 256, 1024, 4097])
    return data_url(png_of(np.add.outer(*[np.arange(side, dtype="u1")] * 2)))


def any_world(chance):
    name = chance.choice(list(CATALOG["algorithms"]))
    entry = CATALOG["algorithms"][name]
    world = dict(algorithm=name, **any_values(chance, entry, 0.3))
    if "guide" in entry["parameters"] and "extent" not in world and chance.random() < 0.4:
        world["guide"] = random_guide(name, chance, chance.choice([3, 500]))
    if "base" in entry["parameters"] and chance.random() < 0.4:
        world["base"] = any_base(chance)
    return world


def any_look(chance):
    style, view = (chance.choice(list(CATALOG[kind])) for kind in ("styles", "views"))
    return dict(
        style=style,
        view=view,
        **any_values(chance, CATALOG["styles"][style], 0.3),
        **any_values(chance, CATALOG["views"][view], 0.5),
    )


def any_data(chance):
    layers = chance.sample(list(CATALOG["layers"]), chance.choice([1, 1, 2]))
    return dict(layer=",".join(layers), range=chance.choice(["world", "fit"]))


TRAITS = {
    "route": lambda chance: chance.choice(ROUTES),
    "format": lambda chance: chance.random(),
    "world": any_world,
    "look": any_look,
    "data": any_data,
    "width": any_side,
    "height": any_side,
    "detail": lambda chance: 2 ** chance.uniform(-16, 6),  # samples' spacing, over extent / 256
    "center": lambda chance: chance.choice([None, None, "mountains", "coast"]),
}


@dataclass
class Case:
    """A kind of request. Each one that is made from it has another seed, so none is cached."""

    traits: dict

    def request(self, seed):
        """A path, and a body to post to it."""
        traits, route = self.traits, self.traits["route"]
        world = {**traits["world"], "seed": str(seed)}
        parameters = CATALOG["algorithms"][world["algorithm"]]["parameters"]
        extent = world.get("extent", parameters["extent"]["default"])
        spacing = max(extent / 256 * traits["detail"], SCHEMAS["spacing"]["minimum"])
        if route == "tile":
            zoom = max(round(-math.log2(traits["detail"])), 0)
            tile = f"{zoom}/{2**zoom // 2}/{2**zoom // 2}"
            look = {name: value for name, value in traits["look"].items() if name != "view"}
            form = TILE_FORMATS[int(traits["format"] * len(TILE_FORMATS))]
            return f"/v1/tiles/{tile}@2x.{form}", {**world, **look, "size": 512}
        if route == "kit":
            name, engine = list(CATALOG["engines"].items())[
                int(traits["format"] * len(CATALOG["engines"]))
            ]
            width = min(engine["sizes"], key=lambda size: abs(size - traits["width"]))
            return "/v1/kit", {**world, "engine": name, "width": width, "spacing": spacing}
        if route == "point":
            points = [[1000 * spacing * (i % 64), 1000 * spacing * (i // 64)] for i in range(4096)]
            points = points[: traits["width"]]
            return "/v1/point", {**world, "points": points, "layer": traits["data"]["layer"]}
        path, body = self.window("heightmap" if route == "batch" else route, spacing)
        if route != "batch":
            return path, {**world, **body}
        body.update(width=min(body["width"], 257), height=min(body["height"], 257))
        entries = [{"path": path} for _ in range(traits["width"] // 4)]
        return "/v1/batch", {"defaults": {**world, **body}, "requests": entries}

    def window(self, output, spacing):
        traits, listed = self.traits, CATALOG["outputs"][output]
        form = listed["formats"][int(traits["format"] * len(listed["formats"]))]
        body = dict(width=traits["width"], height=traits["height"], spacing=spacing)
        body.update({"image": traits["look"], "heightmap": traits["data"]}.get(output, {}))
        if output not in ("image", "heightmap"):  # they allow far less
            body.update(width=body["width"] // 8 + 1, height=body["height"] // 8 + 1)
        if traits["center"]:
            body["center"] = traits["center"]
        return f"{listed['path']}.{form}", body

    def __str__(self):
        path, body = self.request(0)
        shown = {
            name: len(v) if isinstance(v, list) or name == "base" else v for name, v in body.items()
        }
        return f"{path} {json.dumps(shown)}"


def any_case(chance):
    return Case({name: draw(chance) for name, draw in TRAITS.items()})


def near(chance, case):
    redrawn = chance.sample(list(TRAITS), chance.choice([1, 2]))
    return Case({**case.traits, **{name: TRAITS[name](chance) for name in redrawn}})


def search(chance, trial, going_on):
    """Gives (scores, case) for each case that trial() scored, and not None for a refusal.

    Half are drawn afresh. The rest are near one of the worst so far, by one of the scores.
    """
    tried = []
    while going_on() or not tried:
        case = any_case(chance)
        if len(tried) > 10 and chance.random() < 0.5:
            case = near(chance, chance.choice(worst(tried, chance.choice(list(tried[0][0])), 3)))
        if scores := trial(case):
            tried.append((scores, case))
    return tried


def worst(tried, score, count):
    return [case for _, case in sorted(tried, key=lambda pair: -pair[0][score])[:count]]
