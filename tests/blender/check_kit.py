"""`make check-blender`: runs inside Blender, imports a kit's mesh, checks it and renders it.

    blender --background --python check_kit.py -- KIT_FOLDER
"""

import json
import math
import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

np.bool = bool  # Blender 3.4's importer uses a name that Debian's NumPy has dropped
KIT = Path(sys.argv[-1]).resolve()
FACTS = json.loads((KIT / "import.json").read_text())


def import_terrain():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(KIT / "terrain.glb"))
    return bpy.data.objects["terrain"]


def heights():
    """Blender's images start at the bottom."""
    image = bpy.data.images.load(str(KIT / "height.png"))
    image.colorspace_settings.name = "Non-Color"
    shares = np.array(image.pixels[:]).reshape(FACTS["height"], FACTS["width"], -1)[::-1, :, 0]
    return FACTS["settings"]["Location Z"] + shares * FACTS["settings"]["Strength"]


def check(terrain):
    places = np.array([terrain.matrix_world @ vertex.co for vertex in terrain.data.vertices])
    assert np.allclose(np.ptp(places, axis=0)[:2], FACTS["settings"]["Grid Size"])
    local = np.linalg.solve(
        np.array(FACTS["to_engine"])[:, :3], (places - np.array(FACTS["to_engine"])[:, 3]).T
    )
    columns, rows = np.rint(local[:2] / FACTS["spacing"]).astype(int)
    assert abs(heights()[rows, columns] - places[:, 2]).max() < 0.1
    assert all(face.normal.z > 0 for face in terrain.data.polygons)
    print(f"{len(places)} vertices, {np.ptp(places, axis=0).round()} m, with north along Y")


def add(kind, data, place):
    added = bpy.data.objects.new(kind, data)
    bpy.context.scene.collection.objects.link(added)
    added.location = place
    added.rotation_euler = Vector(place).to_track_quat("Z", "Y").to_euler()
    return added


def render():
    scene, side = bpy.context.scene, max(FACTS["settings"]["Grid Size"])
    scene.camera = add("camera", bpy.data.cameras.new("camera"), (0, -1.35 * side, 0.85 * side))
    scene.camera.data.clip_end = FACTS["settings"]["Clip End"]
    sun = add("sun", bpy.data.lights.new("sun", "SUN"), (-1, -0.3, math.tan(math.radians(35))))
    sun.data.energy = 6
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 8, False
    scene.render.resolution_x, scene.render.resolution_y = 960, 600
    scene.render.filepath = str(KIT / "render.png")
    bpy.ops.render.render(write_still=True)


check(import_terrain())
render()
