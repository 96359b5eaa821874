"""Guides and bases for the tests, and ways to see what came of them."""

import base64
import io
import math

import numpy as np
from PIL import Image, ImageDraw

from places import classes_of, extent_of

KINDS = [*classes_of("landscape"), "land", "sea", "lake", "river", "flat"]

# The example in docs/guides.md.
LEVEL = [
    dict(kind="hills", points=[[0, 0], [8192, 0], [8192, 8192], [0, 8192]], fill=True),
    dict(kind="sea", points=[[0, 8192], [8192, 7900]], radius=900),
    dict(kind="alpine", points=[[500, 900], [4000, 700], [7700, 1200]], radius=1100, height=1100),
    dict(kind="lake", points=[[3000, 3800]], radius=450),
    dict(kind="river", points=[[3000, 3800], [4200, 5600], [4000, 7600]], radius=15),
    dict(kind="flat", points=[[5400, 5800]], radius=300),
]


def shape(algorithm, kind, points, radius=0, **more):
    """From shares of the extent."""
    extent = extent_of(algorithm)
    metres = (np.array(points) * extent).tolist()
    return dict(kind=kind, points=metres, radius=radius * extent, **more)


def stroke(chance, count, step=0.05):
    """A wandering line, in shares of the extent."""
    points, bearing = [[chance.uniform(0.1, 0.9), chance.uniform(0.1, 0.9)]], chance.uniform(0, 7)
    for _ in range(count - 1):
        bearing += chance.gauss(0, 0.5)
        (x, y), length = points[-1], step * chance.uniform(0.6, 1.4)
        points.append([x + length * math.cos(bearing), y + length * math.sin(bearing)])
    return points


def random_guide(algorithm, chance, count, kinds=KINDS):
    guide = []
    for _ in range(count):
        kind = chance.choice(kinds)
        points = stroke(
            chance, chance.randint(3, 9) if kind == "river" else chance.choice([1, 3, 9])
        )
        radius = chance.uniform(0.012, 0.07) if kind != "river" else chance.uniform(0, 0.002)
        guide.append(shape(algorithm, kind, points, radius))
        if kind != "river" and len(points) > 2 and chance.random() < 0.3:
            guide[-1]["fill"] = True
        if kind not in ("land", "sea", "river") and chance.random() < 0.5:
            guide[-1]["height"] = chance.uniform(5, 900)
    return guide


def post_layers(daemon, names, **request):
    """With `sea=flat`, unless that is given."""
    reply = daemon.post("/v1/heightmap.npy", {"sea": "flat", "layer": names, **request})
    return np.load(io.BytesIO(reply.ok().body))


def square(daemon, names, side=512, **world):
    """Tile 0/0/0 at any size."""
    spacing = world.get("extent", extent_of(world["algorithm"])) / side
    return post_layers(
        daemon, names, x=spacing / 2, y=spacing / 2, spacing=spacing, width=side, **world
    )


def polygon_mask(points, side=512):
    image = Image.new("1", (side, side))
    ImageDraw.Draw(image).polygon([(x * side - 0.5, y * side - 0.5) for x, y in points], fill=1)
    return np.array(image)


def distance_to(points, side=512):
    """From each pixel to a stroke, in shares of the extent."""
    places = (np.stack(np.meshgrid(*[np.arange(side)] * 2), axis=-1) + 0.5) / side
    points, least = np.array(points, float), np.inf
    for start, end in zip(points, points[1:] if len(points) > 1 else points):
        run = end - start
        along = ((places - start) @ run / (run @ run + 1e-30)).clip(0, 1)
        least = np.minimum(least, np.linalg.norm(places - start - along[..., None] * run, axis=-1))
    return least


def png_of(pixels, **options):
    file = io.BytesIO()
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)).save(
        file, "PNG", **options
    )
    return file.getvalue()


def data_url(png):
    return "data:image/png;base64," + base64.b64encode(png).decode()


def as_base(heights):
    """The parameters that give some heights in 16 bits."""
    low, high = float(heights.min()), float(heights.max())
    greys = np.round((heights - low) / (high - low) * 65535).astype("<u2")
    return dict(algorithm="region", base=data_url(png_of(greys)), base_range=[low, high])


def shrunk(heights, times):
    side = len(heights) // times
    return heights.reshape(side, times, side, times).mean(axis=(1, 3))
