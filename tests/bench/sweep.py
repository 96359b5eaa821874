"""Times every algorithm with all that the catalog offers, and lists the costs that stand out.

A cost is expected to be its algorithm's usual one times its case's usual factor, both of which are
medians. Those far above that are faults to look into. So are the cases whose factor is large.
"""

import itertools
import json
import resource
import statistics
import subprocess
import tempfile

from harness import url
from measure import cpu_per_request, cpu_seconds

SIDE = 513
STANDS_OUT = 3
NOTICEABLE = 0.005  # seconds


def window_cases(extent):
    spacing = extent / 4096
    yield "small", dict(width=33)
    yield "large", dict(width=SIDE * 4)
    yield "one row", dict(width=8193, height=1)
    yield "one column", dict(width=1, height=8193)
    yield "thin", dict(width=8193, height=33)
    yield "far off", dict(x=2**39, y=2**39)
    for factor in 0.01, 0.37, 1.9, 5.7, 23:
        yield f"spacing × {factor}", dict(spacing=spacing * factor)


def cases(catalog, algorithm):
    """Each one's name, path, and what it changes in a window of heights."""
    entry = catalog["algorithms"][algorithm]
    for name, values in window_cases(entry["parameters"]["extent"]["default"]):
        yield name, "/v1/heightmap.f32", values
    for layer in entry["layers"]:
        yield f"layer={layer}", "/v1/heightmap.f32", dict(layer=layer)
    for style, view in itertools.product(catalog["styles"], catalog["views"]):
        yield f"{style}, {view}", "/v1/image", dict(style=style, view=view)
    for output in catalog["outputs"].values():
        for extension in output["formats"]:
            path = f"{output['path']}.{extension}"
            yield path, path, {}
    yield "/v1/kit.zip", "/v1/kit.zip", dict(engine="unreal", width=505)


def time_over_http(daemon, catalog, algorithm):
    """Yields each case's name, seconds and samples. Memos that cover a whole world are warm."""
    extent = catalog["algorithms"][algorithm]["parameters"]["extent"]["default"]
    (place,) = daemon.get("/v1/point", algorithm=algorithm, center="mountains").json()["points"]
    for name, path, changes in cases(catalog, algorithm):
        values = dict(algorithm=algorithm, x=place["x"], y=place["y"], spacing=extent / 4096)
        values = {**values, "width": SIDE, **changes}
        if changes.get("view") == "camera":
            del values["spacing"]
        targets = (url(path, **{**values, "x": values["x"] + n}) for n in itertools.count())
        seconds = cpu_per_request(daemon.process.pid, daemon.port, targets, 2, 1)
        yield name, seconds, values["width"] * values.get("height", values["width"])


def time_a_batch(daemon, algorithm):
    entry = dict(path="/v1/heightmap.f32", algorithm=algorithm, width=129, columns=8, rows=8)
    before = cpu_seconds(daemon.process.pid)
    daemon.post("/v1/batch.tar", dict(requests=[dict(entry, center="mountains", spacing=16)])).ok()
    return "batch", cpu_seconds(daemon.process.pid) - before, 64 * 129**2


def time_commands(binary, algorithm):
    with tempfile.TemporaryDirectory() as folder:
        for name, samples, *words in (
            ("get", 2049**2, "/v1/heightmap.f32", "--data", json.dumps(dict(width=2049))),
            ("export", 85 * 256**2, "--zoom", "0-3", "--format", "f32"),
        ):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [binary, name, *words, f"algorithm={algorithm}", "-o", f"{folder}/{name}"]
            subprocess.run(command, check=True, capture_output=True)
            yield name, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, samples


def report(timings):
    """`timings` has the seconds and the samples of each (algorithm, case)."""
    cost = {key: seconds / samples for key, (seconds, samples) in timings.items()}
    usual = {
        algorithm: statistics.median(each for (a, _), each in cost.items() if a == algorithm)
        for algorithm, _ in cost
    }
    factor = {
        case: statistics.median(each / usual[a] for (a, c), each in cost.items() if c == case)
        for _, case in cost
    }
    print("\n| Stands out | Measured | A sample | Over what is expected |\n|---|---|---|---|")
    excess = {key: each / usual[key[0]] / factor[key[1]] for key, each in cost.items()}
    for key in sorted(excess, key=excess.get, reverse=True):
        if excess[key] > STANDS_OUT and timings[key][0] > NOTICEABLE:
            figures = f"{1e3 * timings[key][0]:.0f} ms | {1e9 * cost[key]:.0f} ns"
            print(f"| {key[0]}: {key[1]} | {figures} | {excess[key]:.1f} × |")
    dearest = sorted(factor, key=factor.get, reverse=True)[:8]
    print("\nDearest for a sample:", "; ".join(f"{case} {factor[case]:.0f} ×" for case in dearest))


def sweep(daemon, binary, quick):
    catalog, timings = daemon.get("/v1/catalog").json(), {}
    for algorithm in list(catalog["algorithms"])[: 1 if quick else None]:
        for case, *figures in (
            *time_over_http(daemon, catalog, algorithm),
            time_a_batch(daemon, algorithm),
            *time_commands(binary, algorithm),
        ):
            timings[algorithm, case] = figures
    report(timings)
    return timings
