"""Checks the estimates behind --max-work against the CPU time that the worst requests really take.

    costs.py BUILD

A ratio above 1 is an estimate that is too low.
"""

import random
import re
import sys

import numpy as np

from harness import Daemon, catalog
from measure import cpu_seconds
from sketches import KINDS, data_url, png_of, random_guide

CATALOG = catalog()["algorithms"]
HARDEST = {
    "perlin": dict(warp=4, gain=1, lacunarity=1.5),
    "simplex": dict(gain=1, lacunarity=1.5),
    "spectral": dict(max_frequency=512, exponent=4),
    "continents": dict(land=0.65),
}


def cases(algorithm):
    extent = CATALOG[algorithm]["parameters"]["extent"]["default"]
    scattered = [[random.uniform(-1, 1) * 1e11 for _ in "xy"] for _ in range(40)]
    within = [[random.uniform(0.2, 0.8) * extent for _ in "xy"] for _ in range(300)]
    yield "fine", "/v1/heightmap.png", dict(
        width=2049, spacing=0.0145, center="mountains", range="fit"
    )
    yield "wide", "/v1/heightmap", dict(
        width=16385, height=200, spacing=extent / 50000, y=extent / 2
    )
    yield "tall", "/v1/heightmap", dict(width=1, height=16385, spacing=extent / 3000, x=extent / 2)
    yield "coarse", "/v1/heightmap", dict(width=1025, spacing=extent / 190)
    yield "coarser", "/v1/heightmap", dict(width=1025, spacing=extent / 30)
    yield "moisture", "/v1/heightmap", dict(
        width=2049, spacing=extent / 99999, center="mountains", layer="moisture"
    )
    yield "scattered points", "/v1/point", dict(points=scattered)
    yield "points", "/v1/point", dict(points=within, spacing=0.01)
    yield "relief", "/v1/image", dict(
        width=1500, style="relief", lift=256, center="mountains", span=extent / 99
    )
    yield "camera", "/v1/image", dict(view="camera", style="relief", altitude=2, far=5e7, pitch=-70)
    yield "new seeds", "/v1/batch", [
        dict(path="/v1/tiles/9/250/250.r16", seed=n) for n in range(20)
    ]


def sketched_cases(algorithm):
    tile, parameters = "/v1/tiles/0/0/0.r16", CATALOG[algorithm]["parameters"]
    if "guide" in parameters:
        for name, kinds in ("any shapes", KINDS), ("rivers", ["river"]), ("lakes", ["lake"]):
            yield name, tile, dict(guide=random_guide(algorithm, random.Random(1), 500, kinds))
    if "base" in parameters:
        for side in 64, 4097:
            ramps = np.add.outer(*[np.arange(side, dtype="u1")] * 2)
            yield f"a base of {side}²", tile, dict(base=data_url(png_of(ramps)))


def main(binary):
    print("| Algorithm | Request | Estimate | Measured | Ratio |\n|---|---|---|---|---|")
    with Daemon("--max-work", 0.001, binary=binary) as judge, Daemon(binary=binary) as worker:
        for algorithm in CATALOG:
            for name, path, request in *cases(algorithm), *sketched_cases(algorithm):
                world = dict(algorithm=algorithm, seed=name, **HARDEST.get(algorithm, {}))
                body = (
                    dict(defaults=world, requests=request) if "batch" in path else world | request
                )
                refusal = re.search(rb"about (\S+) s", judge.post(path, body).body)
                estimate = float(refusal[1]) if refusal else 0.001
                before = cpu_seconds(worker.process.pid)
                reply = worker.post(path, body)
                seconds = cpu_seconds(worker.process.pid) - before
                if reply.status == 200:
                    print(
                        f"| {algorithm} | {name} | {estimate:.3f} s | {seconds:.3f} s |",
                        f"{seconds / estimate:.2f} |",
                        flush=True,
                    )


if __name__ == "__main__":
    main(f"{sys.argv[1]}/terraind")
