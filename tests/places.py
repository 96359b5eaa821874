"""Finds ground worth testing on."""

import io

import numpy as np
from scipy import ndimage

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


def layers(daemon, names, at=None, **window):
    """With `sea=flat`, unless that is given."""
    if at is not None:
        window["center"] = f"{at[0]!r},{at[1]!r}"
    reply = daemon.get("/v1/heightmap.npy", layer=names, **{"sea": "flat", **window})
    return np.load(io.BytesIO(reply.ok().body))


def classes_of(layer):
    return catalog()["layers"][layer]["classes"]


def has_hollows(kinds):
    """The samples of a landscape layer that are dunes or volcanoes, or next to them."""
    hollow = [classes_of("landscape").index(name) for name in ("dunes", "volcanoes")]
    return ndimage.binary_dilation(np.isin(kinds, hollow), np.ones((3, 3)))
