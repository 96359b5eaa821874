"""Reads terraind's binary glTF by its accessors."""

import io
import json
import struct
from dataclasses import dataclass

import numpy as np
from PIL import Image


@dataclass
class Mesh:
    positions: np.ndarray
    normals: np.ndarray
    texels: np.ndarray
    triangles: np.ndarray
    picture: np.ndarray
    max_error: float


def read_glb(body):
    (length,) = struct.unpack_from("<I", body, 12)
    document, binary = json.loads(body[20 : 20 + length]), body[28 + length :]

    def array(index):
        accessor = document["accessors"][index]
        view = document["bufferViews"][accessor["bufferView"]]
        size = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
        start = view.get("byteOffset", 0) + accessor["byteOffset"]
        kind = {5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        strides = view.get("byteStride", 4 * size), 4
        return np.ndarray((accessor["count"], size), kind, binary, start, strides)

    (primitive,) = document["meshes"][0]["primitives"]
    image = document["bufferViews"][document["images"][0]["bufferView"]]
    return Mesh(
        *(array(primitive["attributes"][name]) for name in ("POSITION", "NORMAL", "TEXCOORD_0")),
        array(primitive["indices"]).reshape(-1, 3),
        np.asarray(Image.open(io.BytesIO(binary[image["byteOffset"] :]))),
        document["asset"]["extras"]["max_error"],
    )


def surface_of(places, heights, triangles, shape):
    """The mesh's height at every sample, or NaN where no triangle covers one."""
    surface = np.full(shape, np.nan)
    corners = places[triangles]
    first, sides = corners.min(1), np.ptp(corners, axis=1).max(1) + 1
    for side in np.unique(sides):
        chosen = sides == side
        grid = first[chosen, None] + np.stack(np.divmod(np.arange(side * side), side), 1)
        a, b, c = (corners[chosen, n, None] - grid for n in range(3))
        weights = np.stack([np.cross(b, c), np.cross(c, a), np.cross(a, b)], 2)
        inside = (weights <= 0).all(2)
        values = (weights * heights[triangles[chosen], None].swapaxes(1, 2)).sum(2) / weights.sum(2)
        surface[grid[inside][:, 1], grid[inside][:, 0]] = values[inside]
    return surface
