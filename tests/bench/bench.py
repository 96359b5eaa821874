"""`make bench`: every speed and memory target beside its yardstick, measured in the same run.

    bench.py BUILD [--quick] [--only TEXT]

It reports and never judges: a missed target is a ratio above 1, not a failure.
"""

import argparse
import itertools
import json
import os
import random
import tempfile
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array

from harness import Daemon, url
from measure import cpu_per_request, cpu_under_load, load, nginx_serving, seconds_printed_by
from sketches import random_guide
from sweep import sweep

MIB = 2**20
PLANET = 40075016.68557849


def new_seeds(path):
    joint = "&" if "?" in path else "?"
    return (f"{path}{joint}seed={n}" for n in itertools.count(random.randrange(2**40)))


def tiles_along(pattern, start=0):
    return (pattern.format(x=start + n % 64, y=n // 64) for n in itertools.count())


def island_tiles():
    """Zoom 2's sixteen, again and again: the memo is warm, and the daemon has no cache."""
    return itertools.cycle(
        [f"/v1/tiles/2/{x}/{y}.r16?algorithm=island" for x in range(4) for y in range(4)]
    )


def places_on_land(daemon):
    heights = daemon.tile(0, 0, 0, algorithm="continents")
    land = [(x, y) for y in range(256) for x in range(256) if heights[y, x] > 200]
    while True:
        yield [(cell + random.random()) * PLANET / 256 for cell in random.choice(land)]


def continents_tiles(daemon, run, ending="f32?"):
    """At zoom 12, runs of neighbours that start at random on land, which costs more than sea."""
    for place in places_on_land(daemon):
        x, y = (int(metres / PLANET * 2**12) for metres in place)
        yield from (f"/v1/tiles/12/{x + n}/{y}.{ending}algorithm=continents" for n in range(run))


def windows_on_land(daemon, path):
    for x, y in places_on_land(daemon):
        yield f"{path}&algorithm=continents&x={x}&y={y}"


def lines_on_land(daemon):
    for x, y in places_on_land(daemon):
        points = [[x + n / 4.096, y] for n in range(4096)]
        yield "/v1/point", json.dumps(dict(algorithm="continents", points=points))


def one_more_stroke(algorithm):
    """The first tile of a world with ten strokes, of which the last is always new."""
    chance = random.Random()
    first = random_guide(algorithm, random.Random(1), 9)
    while True:
        guide = json.dumps(first + random_guide(algorithm, chance, 1), separators=",:")
        yield url("/v1/tiles/0/0/0.r16", algorithm=algorithm, guide=guide)


def cold_rows(daemon):
    """Each row's name, its target in Y, its requests, and how many make a round."""
    picture = "/v1/image?width=1280&height=720&view="
    yield "Cold R16 perlin tile", 1 / 60, new_seeds("/v1/tiles/2/1/1.r16"), 200
    yield "  at zoom 14", 1 / 30, new_seeds("/v1/tiles/14/5000/5000.r16"), 200
    yield "  2^39 m out", 1 / 30, new_seeds(f"/v1/tiles/2/{2**25}/{2**25}.r16"), 200
    yield "  with warp=1", 1 / 33, new_seeds("/v1/tiles/2/1/1.r16?warp=1"), 50
    yield "Cold R16 simplex tile", 1 / 55, new_seeds("/v1/tiles/2/1/1.r16?algorithm=simplex"), 100
    for name in "diamond-square", "subdivision":
        yield f"Cold R16 {name} tile", 1 / 25, new_seeds(
            f"/v1/tiles/2/1/1.r16?algorithm={name}"
        ), 100
    yield (
        "Cold R16 spectral tile, memo warm",
        1 / 12,
        tiles_along("/v1/tiles/2/{x}/{y}.r16?algorithm=spectral"),
        100,
    )
    yield "Cold R16 island tile, memo warm", 1 / 12, island_tiles(), 48
    for name in "spectral", "island":
        yield f"First tile of a new {name} world", 10, new_seeds(
            f"/v1/tiles/0/0/0.r16?algorithm={name}"
        ), 2
    yield "Cold outline tile, lift=0", 1 / 20, new_seeds("/v1/tiles/2/1/1.png?lift=0"), 100
    yield "Cold outline tile", 1 / 7, new_seeds("/v1/tiles/2/1/1.png"), 50
    yield "Cold terrarium tile", 1 / 17, new_seeds("/v1/tiles/2/1/1.png?encoding=terrarium"), 100
    yield "Cold relief tile", 1 / 6, new_seeds("/v1/tiles/2/1/1.png?style=relief"), 20
    yield "Cold f32 continents tile, anywhere", 1 / 4, continents_tiles(daemon, 1), 30
    yield "  beside the last", 1 / 8, continents_tiles(daemon, 12), 36
    yield "  in relief", 1 / 2.5, continents_tiles(daemon, 12, "png?style=relief&"), 24
    yield "  in relief, as WebP", 1 / 2.5 + 1 / 2, continents_tiles(
        daemon, 12, "webp?style=relief&"
    ), 24
    yield "  in natural", 1 / 1.5, continents_tiles(daemon, 12, "png?style=natural&"), 24
    yield "  as MVT", 1 / 3, continents_tiles(daemon, 12, "mvt?"), 24
    yield "First tile of a new planet", 8, new_seeds("/v1/tiles/0/0/0.r16?algorithm=continents"), 2
    for name in "region", "island", "continents":
        yield f"One more stroke on {name}", 8, one_more_stroke(name), 2
    for view in "orbit", "camera":
        yield f"1280×720 {view}, outline", 15, new_seeds(picture + view), 1
        yield f"1280×720 {view}, relief", 15, new_seeds(f"{picture}{view}&style=relief"), 1
    yield "  of continents", 15, new_seeds(
        f"{picture}camera&style=relief&algorithm=continents&center=mountains"
    ), 1
    yield "1280×720 camera, natural", 25, new_seeds(f"{picture}camera&style=natural"), 1
    yield "One point of continents", 1 / 15, windows_on_land(daemon, "/v1/point?spacing=1"), 20
    yield "4,096 points along 1 km", 2, lines_on_land(daemon), 1


def large_rows(daemon):
    """The same, for those that take too long for many rounds."""
    for name, target, path in (
        ("2049² of continents at 2 m", 12, "/v1/heightmap?width=2049&spacing=2"),
        ("1025² mesh of continents", 60, "/v1/mesh.glb?spacing=8"),
        ("2049² kit of continents at 2 m", 250, "/v1/kit.zip?engine=unity&width=2049&spacing=2"),
    ):
        yield name, target, windows_on_land(daemon, path), 1


def in_time(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def in_y(share):
    return f"{share:.3g} Y" if share >= 1 else f"Y/{1 / share:.3g}"


class Bench:
    def __init__(self, options):
        self.build, self.quick, self.only = Path(options.build), options.quick, options.only
        self.rounds, self.seconds = (1, 1) if self.quick else (7, 3)

    def daemon(self, *flags):
        return Daemon("--device", "software", *flags, binary=self.build / "terraind")

    def cpu(self, daemon, targets, requests):
        return cpu_per_request(
            daemon.process.pid, daemon.port, targets, self.rounds, 1 if self.quick else requests
        )

    @staticmethod
    def row(name, figure, target, ratio):
        print(f"| {name:38} | {figure:>22} | {target:>14} | {ratio:5.2f} |", flush=True)

    def time_round(self, daemon, rows):
        """Yields each row's name, target and seconds, with Y's among them."""
        yield "Y", None, seconds_printed_by(self.build / "tests/bench/yardstick")
        for name, query, target in (
            ("perlin", "algorithm=perlin", 1 / 200),
            ("simplex", "algorithm=simplex", 1 / 90),
            ("warp", "warp=1", 1 / 50),
        ):
            kernel = self.build / "tests/bench/kernels", query, 64
            yield f"{name} kernel alone", target, seconds_printed_by(*kernel)
        for name, target, targets, requests in rows:
            count = 1 if self.quick else requests
            yield name, target, cpu_per_request(daemon.process.pid, daemon.port, targets, 1, count)

    def cold(self):
        """A shared machine has slow spells, so each row's rounds are spread over the whole run."""
        best = {}
        with self.daemon("--workers", 1, "--cache-memory", 0) as daemon:
            usual, large = list(cold_rows(daemon)), list(large_rows(daemon))
            for turn in range(1 if self.quick else 20):
                rows = usual if turn % 5 else usual + large
                for name, target, seconds in self.time_round(daemon, rows):
                    best[name] = min(best.get(name, (seconds, target)), (seconds, target))
        yardstick, _ = best.pop("Y")
        self.row("Y", f"{1000 * yardstick:.3g} ms", "", 1)
        for name, (seconds, target) in best.items():
            share = seconds / yardstick
            self.row(name, f"{in_time(seconds)} = {in_y(share)}", in_y(target), share / target)

    def cached(self):
        path = "/v1/tiles/2/1/1.png"
        with self.daemon("--workers", 1) as daemon, nginx_serving(
            daemon.get(path).ok().body
        ) as nginx:
            ours, theirs = (
                min(times)
                for times in zip(
                    *(
                        (
                            cpu_under_load(daemon.process.pid, daemon.port, path, 1),
                            cpu_under_load(*nginx, "/tile.png", 1),
                        )
                        for _ in range(self.rounds)
                    )
                )
            )
        self.row(
            "Cached tile",
            f"{1e6 * ours:.1f} µs = {ours / theirs:.2f} nginx",
            "1 nginx",
            ours / theirs,
        )

    def disk(self):
        with tempfile.TemporaryDirectory() as folder:
            times = []
            for flags in ("--cache-dir", folder), ():
                with self.daemon("--workers", 1, *flags) as daemon:
                    times.append(self.cpu(daemon, new_seeds("/v1/tiles/2/1/1.r16"), 300))
        ratio = times[0] / times[1]
        self.row("Cold R16 tile with --cache-dir", f"{ratio:.2f} × without", "1.2 ×", ratio / 1.2)

    def scaling(self):
        with self.daemon("--cache-memory", 0) as daemon:
            small, large = (
                self.cpu(daemon, new_seeds(f"/v1/heightmap?spacing=8&width={side}"), 1) / side**2
                for side in (2049, 8193)
            )
        self.row(
            "8193² R16, CPU per sample",
            f"{1e9 * large:.2f} ns = {large / small:.2f} × 2049²",
            "1.3 × 2049²",
            large / small / 1.3,
        )

    def memory(self):
        rows, tiles = (300, 300) if self.quick else (16385, 20000)
        for algorithm in "perlin", "continents":
            with self.daemon() as daemon:
                idle = daemon.memory()
                path = url(
                    "/v1/heightmap.f32",
                    algorithm=algorithm,
                    spacing=4,
                    width=16385,
                    height=rows,
                    center="mountains",
                )
                cpu_per_request(daemon.process.pid, daemon.port, iter([path]), 1, 1)
                extra = (daemon.memory("VmHWM") - idle) / MIB
            self.row(
                f"Streaming 16385² of {algorithm}",
                f"idle + {extra:.0f} MiB",
                "+ 128 MiB",
                extra / 128,
            )
        with self.daemon() as daemon:
            idle = daemon.memory()
            cpu_per_request(
                daemon.process.pid, daemon.port, tiles_along("/v1/tiles/9/{x}/{y}.png"), 1, tiles
            )
            extra = (daemon.memory() - idle) / MIB
        self.row("After 20,000 tiles", f"idle + {extra:.0f} MiB", "+ 320 MiB", extra / 320)

    def sizes(self):
        with self.daemon() as daemon:
            for style in "outline", "relief":
                ours = theirs = 0
                for seed in range(8):
                    reply = daemon.get("/v1/tiles/2/1/1.png", style=style, seed=seed)
                    ours, theirs = ours + len(reply.body), theirs + libpng_size(reply.image())
                self.row(
                    f"Size of the {style} PNG",
                    f"{ours / theirs:.2f} × libpng",
                    "1.15 ×",
                    ours / theirs / 1.15,
                )

    def throughput(self):
        print("\n| Tiles | Workers | Per second | Median | 99th |\n|---|---|---|---|---|")
        for workers in 1, None:
            with self.daemon("--workers", workers or len(os.sched_getaffinity(0))) as daemon:
                for name, extension, cold in (
                    ("Cold R16", "r16", True),
                    ("Cold outline", "png", True),
                    ("Cached outline", "png", False),
                ):
                    rate, _, median, tail = load(
                        daemon.port, f"/v1/tiles/2/1/1.{extension}", self.seconds, 8, cold
                    )
                    print(
                        f"| {name} | {workers or 'all'} | {rate:,.0f} | {median} | {tail} |",
                        flush=True,
                    )

    def sweep(self):
        with self.daemon("--workers", 1, "--cache-memory", 0) as daemon:
            sweep(daemon, self.build / "terraind", self.quick)

    def run(self):
        with self.daemon() as daemon:
            health = daemon.get("/healthz").json()
        print(f"{health['simd']}; {health['renderer']}\n")
        print("| Job | Measured | Target | Ratio |\n|---|---|---|---|")
        for part in (
            self.cold,
            self.cached,
            self.disk,
            self.scaling,
            self.memory,
            self.sizes,
            self.throughput,
            self.sweep,
        ):
            if part.__name__ in (self.only or part.__name__):
                part()


def libpng_size(image):
    """GDAL writes PNG through libpng, with its default filters and level."""
    name = "/vsimem/tile.png"
    bands = np.moveaxis(np.atleast_3d(np.asarray(image)), 2, 0)
    gdal.GetDriverByName("PNG").CreateCopy(name, gdal_array.OpenArray(bands))
    return gdal.VSIStatL(name).size


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build")
    parser.add_argument("--quick", action="store_true", help="only shows that it runs")
    parser.add_argument("--only", help="parts to run, such as cold,cached")
    Bench(parser.parse_args()).run()
