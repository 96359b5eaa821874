import pytest

from harness import Daemon


def pytest_addoption(parser):
    parser.addoption("--gpu", action="store_true", help="draw on a GPU, and fail without one")
    parser.addoption(
        "--pin-missing", action="store_true", help="write the reference pictures that are missing"
    )


def pytest_configure(config):
    if config.getoption("--gpu"):
        Daemon.device = "gpu"


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--gpu"):
        items[:] = [item for item in items if not item.get_closest_marker("gpu")]


@pytest.fixture(scope="session")
def daemon():
    with Daemon() as shared:
        yield shared
