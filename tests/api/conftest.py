import os

import pytest

from harness import Daemon


def pytest_addoption(parser):
    parser.addoption("--gpu", action="store_true", help="draw on a GPU, and fail without one")
    parser.addoption("--zink", action="store_true", help="draw with zink on lavapipe, or fail")
    parser.addoption(
        "--pin-missing", action="store_true", help="write the reference pictures that are missing"
    )


def pytest_configure(config):
    if config.getoption("--gpu"):
        Daemon.device = "gpu"
    if config.getoption("--zink"):
        os.environ.update(GALLIUM_DRIVER="zink", LIBGL_ALWAYS_SOFTWARE="1", NODEVICE_SELECT="1")


def pytest_sessionstart(session):
    if session.config.getoption("--zink"):
        with Daemon() as probe:
            renderer = probe.get("/healthz").ok().json()["renderer"]
        if not renderer.startswith("zink"):
            pytest.exit(f"the renderer is {renderer}, not zink", returncode=1)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--gpu"):
        items[:] = [item for item in items if not item.get_closest_marker("gpu")]


@pytest.fixture(scope="session")
def daemon():
    with Daemon() as shared:
        yield shared
