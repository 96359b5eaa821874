"""For `make check-gpu`: every style and view on the GPU, beside llvmpipe, with timings."""

import re
import statistics

import numpy as np
import pytest

from harness import Daemon, catalog

pytestmark = pytest.mark.gpu


@pytest.fixture(scope="module")
def software():
    with Daemon("--device", "software") as reference:
        yield reference


def render_milliseconds(daemon, **look):
    timings = (
        daemon.get("/v1/image", seed=f"timing {i}", **look).ok().headers["Server-Timing"]
        for i in range(9)
    )
    return statistics.median(float(re.search(r"render;dur=([\d.]+)", t)[1]) for t in timings)


def test_it_is_a_gpu(daemon):
    health = daemon.get("/healthz").json()
    print("\n" + health["renderer"])
    assert health["gpu"]


@pytest.mark.parametrize("view", catalog()["views"])
@pytest.mark.parametrize("style", catalog()["styles"])
def test_the_gpu_draws_what_llvmpipe_draws(daemon, software, style, view):
    size = dict(width=256, span=16384) if view == "map" else dict(width=1280, height=720)
    look = dict(style=style, view=view, **size)
    for algorithm in catalog()["algorithms"]:
        ours, theirs = (
            each.get("/v1/image", algorithm=algorithm, seed=7, **look).pixels()
            for each in (daemon, software)
        )
        difference = np.abs(ours - theirs)
        assert difference.mean() < 1 and (difference > 16).mean() < 0.005, algorithm
    print(
        f"\n{style:10} {view:7} GPU {render_milliseconds(daemon, **look):7.2f} ms, "
        f"llvmpipe {render_milliseconds(software, **look):7.2f} ms"
    )
