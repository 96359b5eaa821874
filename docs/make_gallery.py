"""`make gallery`: has terraind draw the pictures that the README and the docs show.

    make_gallery.py TERRAIND FOLDER
"""

import io
import subprocess
import sys
from pathlib import Path

from PIL import Image  # type: ignore[import]

GAP = 4
CONTINENTS = "algorithm=continents&seed=7&style=relief"
NATURAL = "algorithm=continents&seed=7&style=natural"
ISLAND = "algorithm=island&seed=21&style=relief"


def small(query: str) -> str:
    """Drawn at twice the size, to be shrunk."""
    return f"{query}&width=560&scale=2"


def zooms(query: str) -> list[str]:
    return [small(f"{query}&center=mountains&span={40075016 // 2**zoom}") for zoom in (3, 6, 10)]


def sampler(algorithm: str, *variants: str) -> list[str]:
    return [small(f"algorithm={algorithm}&seed=7&span=32768&{variant}") for variant in variants]


def landscape(name: str) -> list[str]:
    return [
        small(f"preset={name}&lift=0"),
        f"preset={name}&style=hillshade&span=15000&width=560",
        small(f"preset={name}&view=orbit&span=12000"),
    ]


LANDSCAPES = "mountains alpine hills plains canyons basins dunes volcanoes".split()

# Each picture is a row of images.
GALLERY: dict[str, list[str]] = {
    "hero": [
        f"{NATURAL}&landscape=alpine&view=camera&center=25992200,14712600&altitude=1700&heading=14"
        "&pitch=-9&fov=42&far=90000&light_angle=262&light_altitude=21&width=3440&height=1440"
    ],
    "natural": [
        small(f"{NATURAL}&center=mountains&span=9000000"),
        small(f"{NATURAL}&center=canyons&span=24000"),
        small("algorithm=island&seed=7&style=natural&view=camera&center=land&nth=3&altitude=2"),
    ],
    "perlin": sampler("perlin", "", "fractal=ridged", "warp=1"),
    "simplex": sampler("simplex", "", "fractal=billow", "style=relief"),
    "spectral": [
        small(
            f"algorithm=spectral&seed=7&view=orbit&max_frequency=24&min_frequency=1"
            f"&exaggeration=3&exponent={exponent}"
        )
        for exponent in (-2, -1, 1)
    ],
    "diamond-square": sampler("diamond-square", "", "roughness=0.4", "style=relief"),
    "subdivision": sampler(
        "subdivision", "style=landmask", "style=relief", "side_weight=1&style=landmask"
    ),
    "island": [
        small(f"algorithm=island&style=relief&{variant}")
        for variant in ("seed=3", "seed=9&biome_colors=0", "seed=7&center=mountains&span=16000")
    ],
    "continents": [f"{CONTINENTS}&width=560", *zooms(CONTINENTS)[:2]],
    "erosion": zooms("algorithm=continents&seed=7&style=outline")[1:2]
    + [
        f"algorithm=continents&seed=7&style=hillshade&center=mountains&width=560&span={span}"
        for span in (60000, 8000)
    ],
    **{name: landscape(name) for name in LANDSCAPES},
    "guides": [
        small(f"preset={preset}")
        for preset in ("level&lift=0", "level&view=orbit", "crescent&lift=0")
    ],
    "styles": [
        small(f"algorithm=island&seed=7&center=mountains&span=24000&style={style}")
        for style in ("outline", "hillshade", "normal")
    ],
    "views": [
        f"{query}&width=840&height=560&scale=1.5"
        for query in (
            f"{ISLAND}&view=orbit&center=32768,32768&span=76000&exaggeration=1.5",
            f"{ISLAND}&view=camera&x=33000&y=37000&altitude=1800&exaggeration=1.3",
        )
    ],
}


def draw(terraind: str, query: str) -> Image.Image:
    png = subprocess.run(
        [terraind, "get", f"/v1/image?{query}"], stdout=subprocess.PIPE, check=True
    )
    image = Image.open(io.BytesIO(png.stdout)).convert("RGB")
    return image.reduce(2)


def main(terraind: str, folder: str) -> None:
    for name, queries in GALLERY.items():
        images = [draw(terraind, query) for query in queries]
        step = images[0].width + GAP
        row = Image.new("RGB", (step * len(images) - GAP, images[0].height), "white")
        for place, image in enumerate(images):
            row.paste(image, (step * place, 0))
        row.save(Path(folder, f"{name}.jpg"), quality=85, subsampling=0, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
