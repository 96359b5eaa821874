"""No look changes without its revision, which is all that tells caches that a picture is stale."""

import pytest
from PIL import Image

from harness import ROOT, catalog
from pinned import differences, save_reference

pytestmark = pytest.mark.picture

CATALOG = catalog()
FOLDER = ROOT / "tests/pinned"
HOW_TO_PIN = "/usr/bin/python3 -B -m pytest tests/api/test_pinned_pictures.py --pin-missing"

# From the coast up to snow, close enough for local contrast.
GROUND = dict(algorithm="perlin", seed=7, wavelength=9000, width=160, height=112)
WINDOW = dict(center="30000,30000", span=16000)
PLACES = {"camera": dict(center="30000,30000", altitude=1500, heading=30, pitch=-15, far=30000)}

PICTURES = {
    f"{style}-{view}": dict(GROUND, **PLACES.get(view, WINDOW), style=style, view=view)
    for style in CATALOG["styles"]
    for view in CATALOG["views"]
}
PICTURES["world-contrast"] = dict(PICTURES["outline-map"], contrast="world", scale=2, lift=20)
PICTURES["parchment"] = dict(PICTURES["relief-map"], biome_colors=0.2, scale=2, exaggeration=0.5)
PICTURES["sea"] = dict(PICTURES["relief-map"], min_elevation=-5000, max_elevation=1500)
PICTURES["rivers"] = dict(
    PICTURES["relief-map"], algorithm="island", wavelength=None, center="plains", span=14000
)
PICTURES["cold"] = dict(
    PICTURES["rivers"], algorithm="continents", center="2e7,2e7", span=4e7, height=160, lift=4
)


def file_of(name):
    """It names the revision of all that decides the picture."""
    picture = PICTURES[name]
    revisions = (
        f"{kind}{CATALOG[kind + 's'][picture[kind]]['revision']}"
        for kind in ("style", "view", "algorithm")
    )
    return FOLDER / f"{name}.{'-'.join(revisions)}.png"


@pytest.mark.parametrize("name", PICTURES)
def test_a_look_is_pinned(daemon, pytestconfig, name):
    picture, file = daemon.post("/v1/image.png", PICTURES[name]).image(), file_of(name)
    driver = daemon.get("/healthz").json()["renderer"]
    if pytestconfig.getoption("--pin-missing") and not file.exists():
        save_reference(picture, file, driver)
    assert file.exists(), f"{file.name} is missing. Make it, and look at it: {HOW_TO_PIN}"
    assert not differences(picture, Image.open(file), driver), (
        f"This no longer looks like {file.name}. If that is meant, raise the revision of the style "
        f"or the view, say so in CHANGELOG.md, and run: {HOW_TO_PIN}"
    )


def test_no_reference_is_left_over():
    unused = set(FOLDER.glob("*.png")) - set(map(file_of, PICTURES))
    assert not unused, "Delete these, since no picture is compared with them."
