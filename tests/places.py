"""Finds ground worth testing on."""

from harness import catalog

ALGORITHMS = catalog()["algorithms"]


def extent_of(algorithm):
    return ALGORITHMS[algorithm]["parameters"]["extent"]["default"]


def landmark(daemon, name, **world):
    headers = daemon.get("/v1/heightmap", center=name, spacing=0.01, width=1, **world).ok().headers
    return [float(headers[f"X-Terrain-{axis}"]) for axis in "XY"]


def landmark_tile(daemon, zoom, name, **world):
    side = extent_of(world["algorithm"]) / 2**zoom
    return [int(metres // side) for metres in landmark(daemon, name, **world)]
