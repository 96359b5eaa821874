"""Puts the daemon under bounded loads on loopback, and checks its memory and its latency.

Run by `make soak`. The argument is how many seconds the mixed load lasts, and the search for the
worst cases too.
"""

import contextlib
import itertools
import json
import os
import random
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from fairness import judge_fairness
from harness import Daemon, catalog, url, wait_until
from verdicts import MIB, report

DOWNLOAD = "/v1/heightmap.r16?width=16385"
ALGORITHMS, STYLES = (list(catalog()[kind]) for kind in ("algorithms", "styles"))


def fetch(connection, target):
    """Reads a result and keeps none of it."""
    connection.request("GET", target)
    response = connection.getresponse()
    assert response.status == 200, response.read()
    while response.read(MIB):
        pass
    assert not response.length


@contextlib.contextmanager
def clients(count, step):
    """Threads that each call step() over and over until the block ends."""
    done = threading.Event()

    def repeat():
        while not done.is_set():
            step()

    with ThreadPoolExecutor(count) as pool:
        running = [pool.submit(repeat) for _ in range(count)]
        try:
            yield
        finally:
            done.set()
    for client in running:
        client.result()


def streaming():
    with Daemon() as daemon:
        idle = daemon.memory()
        fetch(daemon.connect(), DOWNLOAD)
        return report(
            "Peak memory above idle, streaming a 16385² heightmap",
            (daemon.memory("VmHWM") - idle) / MIB,
            128,
            "MiB",
        )


def many_tiles():
    def fetch_row(y):
        with contextlib.closing(daemon.connect()) as connection:
            for x in range(200):
                fetch(connection, f"/v1/tiles/8/{x}/{y}.{'r16' if x % 4 else 'png'}")

    with Daemon("--cache-memory", "256M") as daemon, ThreadPoolExecutor(4) as pool:
        idle = daemon.memory()
        list(pool.map(fetch_row, range(100)))
        assert daemon.metric("generated_total") == 20000
        return report(
            "Memory above idle and the cache, after 20,000 tiles",
            (daemon.memory() - idle) / MIB - 256,
            64,
            "MiB",
        )


def any_tile():
    form = random.choice(["png", "png", "r16", "f32", "tif"])
    return url(
        f"/v1/tiles/{random.choice([1, 9])}/{random.randrange(9)}/0.{form}",
        algorithm=random.choice(ALGORITHMS),
        style=random.choice(STYLES),
        seed=random.randrange(4),
    )


def good_request(daemon):
    seed = random.randrange(10**6)
    batch = {"requests": [{"path": "/v1/heightmap.png", "seed": seed, "width": 65, "columns": 3}]}
    target, body = random.choice(
        [
            *[(any_tile(), None)] * 6,
            (f"/v1/tiles/5/0/0.r16?seed={seed}", None),
            (
                url("/v1/heightmap.png", seed=seed, width=random.randrange(2, 700), range="fit"),
                None,
            ),
            (url("/v1/image", seed=seed, width=random.randrange(2, 700)), None),
            ("/v1/point", {"points": [[seed, 0]] * 40}),
            ("/v1/batch.zip", batch),
            ("/v1/style.json", None),
            ("/metrics", None),
        ]
    )
    (daemon.post(target, body) if body else daemon.get(target)).ok()


def bad_request(daemon):
    post = b"POST /v1/batch HTTP/1.1\r\nHost: a\r\n"
    with daemon.socket() as connection:
        connection.sendall(
            random.choice(
                [
                    b"GET /v1/image?width=0 HTTP/1.0\r\n\r\n",
                    b"GET /%00 HTTP/1.0\r\n\r\n",
                    b"GET /v1/image?" + b"a=1&" * 2000 + b" HTTP/1.0\r\n\r\n",
                    b"GET /v1/heightmap HTTP/1.0\r\nRange: bytes=99999999-\r\n\r\n",
                    b"GET / HTTP/1.1\r\nno colon\r\n\r\n",
                    post + b"Content-Length: 2\r\n\r\n{]",
                    post + b"Content-Length: 999999999\r\n\r\n",
                    post + b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\nzz\r\n",
                ]
            )
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 4")


def abandoned_request(daemon):
    batch = json.dumps({"requests": [{"path": DOWNLOAD}]})
    request = random.choice(
        [
            f"GET {any_tile()} HTTP/1.1\r\nHost: a\r\n\r\n",
            f"GET {DOWNLOAD} HTTP/1.1\r\nHost: a\r\n\r\n",
            f"GET {DOWNLOAD}&range=fit HTTP/1.1\r\nHost: a\r\n\r\n",
            f"POST /v1/batch HTTP/1.0\r\nContent-Length: {len(batch)}\r\n\r\n{batch}",
        ]
    ).encode()
    with daemon.socket() as connection:
        connection.sendall(request[: random.choice([None, random.randrange(len(request))])])
        time.sleep(random.uniform(0, 0.02))


def mixed(seconds):
    """The caches are small, so they are full by half time, and memory must then stay level."""

    def step():
        random.choices([good_request, bad_request, abandoned_request], [12, 6, 1])[0](daemon)
        next(steps)

    def open_files():
        return len(os.listdir(f"/proc/{daemon.process.pid}/fd"))

    steps = itertools.count()
    with tempfile.TemporaryDirectory() as folder, Daemon(
        "--cache-memory",
        "16M",
        "--memo-memory",
        "64M",
        "--cache-dir",
        folder,
        "--cache-disk",
        "32M",
    ) as daemon:
        files = open_files()
        sizes = []
        with clients(6, step):
            for _ in range(100):
                time.sleep(seconds / 100)
                sizes.append(daemon.memory() / MIB)
        wait_until(lambda: daemon.metric("jobs") == daemon.metric("work_bytes") == 0)
        wait_until(lambda: open_files() <= files)
        assert daemon.metric("abandoned_total") > 0 and daemon.metric("disk_errors_total") == 0
    quarters = [statistics.median(sizes[i : i + 25]) for i in range(0, 100, 25)]
    print(f"{next(steps)} mixed requests; MiB by quarter:", *map(round, quarters))
    return report(
        "Growth from the second quarter of the mixed load to the last",
        quarters[3] - quarters[1],
        32,
        "MiB",
    )


if __name__ == "__main__":
    seconds = float(sys.argv[1])
    sys.exit(not all([judge_fairness(seconds), streaming(), many_tiles(), mixed(seconds)]))
