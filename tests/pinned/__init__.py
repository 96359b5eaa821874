"""Reference pictures, and how near to one a picture must come."""

import numpy as np
from PIL.PngImagePlugin import PngInfo

PATCH = 8  # pixels along a side

# In levels of 255. Drivers filter and round each their own way, which shows most on the edges of 3D
# views. A change to a shader moves many pixels far, or moves neighbours the same way.
ANY_DRIVER = {"mean": 1, "share beyond 10": 0.003, "shift of a patch": 2, "shift": 0.8}
SAME_DRIVER = {"mean": 0.1, "share beyond 2": 0.002, "shift of a patch": 0.5, "shift": 0.05}


def save_reference(picture, file, driver):
    notes = PngInfo()
    notes.add_text("Source", driver)
    picture.save(file, optimize=True, pnginfo=notes)


def departures(picture, reference):
    error = np.atleast_3d(np.asarray(picture).astype(int) - np.asarray(reference))
    rows, columns = (side // PATCH for side in error.shape[:2])
    # Clipped, so that a pixel that changed sides of an edge does not pass for a shift.
    small = error.clip(-10, 10)[: rows * PATCH, : columns * PATCH]
    patches = small.reshape(rows, PATCH, columns, PATCH, -1).mean(axis=(1, 3))
    return {
        "mean": np.abs(error).mean(),
        "share beyond 2": (np.abs(error).max(axis=2) > 2).mean(),
        "share beyond 10": (np.abs(error).max(axis=2) > 10).mean(),
        "shift of a patch": np.abs(patches).max(),
        "shift": np.abs(patches.mean(axis=(0, 1))).max(),
    }


def differences(picture, reference, driver=""):
    """How one PIL image fails to look like another. Empty if it does."""
    if (picture.mode, picture.size) != (reference.mode, reference.size):
        return [f"it is {picture.mode} {picture.size}, not {reference.mode} {reference.size}"]
    limits = SAME_DRIVER if reference.info.get("Source") == driver else ANY_DRIVER
    found = departures(picture, reference)
    return [
        f"{name} is {found[name]:.3g}, over {limit}"
        for name, limit in limits.items()
        if found[name] > limit
    ]
