"""Looks for the loads that delay a tile most and take most memory, and then judges both.

The daemon has the deployment's settings. Each load comes from other processes, and each of those
from a loopback address of its own.
"""

import contextlib
import itertools
import json
import multiprocessing
import os
import random
import statistics
import threading
import time
from pathlib import Path

import extremes
from harness import PATIENCE, Daemon
from verdicts import MIB, report

WORKERS, CACHE, MEMOS, WORK = 2, 256, 256, 512
FOR_EACH_WORKER = 160  # MiB, as under Sizing in docs/operations.md
USUAL, AT_WORST = 25, 150  # milliseconds
ATTEMPTS = 3  # since the machine may have other work

tiles = itertools.count()


def window(path, **body):
    return lambda seed: (path, {"seed": str(seed), **body})


ISLAND = dict(algorithm="island")
ROW = [{"path": f"/v1/tiles/12/{x}/0.r16"} for x in range(4096)]
KNOWN_LOADS = {
    "strips over 64 islands": (
        window("/v1/heightmap", **ISLAND, width=16385, height=1025, spacing=256),
        1,
    ),
    "rows of planets": (
        window("/v1/heightmap", algorithm="continents", width=16385, height=400, spacing=4e5),
        1,
    ),
    "a point on each of 256 islands": (
        window("/v1/point", **ISLAND, points=[[7e4 * i, 3e4] for i in range(256)]),
        1,
    ),
    "a new island for each tile": (window("/v1/tiles/2/1/1.png", **ISLAND), 8),
    "batches of 4,096": (
        lambda seed: ("/v1/batch", dict(defaults={"seed": seed}, requests=ROW)),
        1,
    ),
    "steep, wide pictures": (
        window(
            "/v1/image",
            algorithm="continents",
            style="relief",
            center="mountains",
            width=8192,
            height=400,
            spacing=75,
            exaggeration=20,
        ),
        1,
    ),
    "flow in the mountains": (
        window(
            "/v1/heightmap",
            algorithm="continents",
            layer="flow",
            center="mountains",
            width=8192,
            height=703,
            spacing=10,
        ),
        1,
    ),
    "the largest 3D views": (window("/v1/image", view="camera", style="relief", width=4096), 1),
    "the largest downloads": (window("/v1/heightmap", width=16385), 4),
}


def ask_over_and_over(daemon, address, request, refused):
    while True:
        path, body = request(random.getrandbits(48))
        with contextlib.closing(daemon.connect(address)) as connection:
            connection.request("POST", path, json.dumps(body))
            response = connection.getresponse()
            if response.status not in (200, 503):
                return refused.set()
            while response.read(MIB):
                pass
            time.sleep(0.05 * (response.status == 503))


def be_a_client(connections, *arguments):
    os.nice(10)  # a real one has a machine of its own
    for _ in range(connections):
        threading.Thread(target=ask_over_and_over, args=arguments, daemon=True).start()
    time.sleep(PATIENCE)


@contextlib.contextmanager
def load(daemon, requests, connections=1):
    """A client for each function that makes requests. Gives an event that a refusal sets."""
    refused = multiprocessing.Event()
    clients = [
        multiprocessing.Process(
            target=be_a_client, args=(connections, daemon, f"127.0.0.{2 + i}", made, refused)
        )
        for i, made in enumerate(requests)
    ]
    for client in clients:
        client.start()
    try:
        yield refused
    finally:
        for client in clients:
            client.kill()
            client.join()
    daemon.settle()


def cold_tiles(daemon, seconds, unless):
    """The milliseconds that each took."""
    times, end = [], time.monotonic() + seconds
    with contextlib.closing(daemon.connect()) as connection:
        while not times or (time.monotonic() < end and not unless.is_set()):
            time.sleep(random.uniform(0.005, 0.02))
            start = time.perf_counter()
            connection.request("GET", f"/v1/tiles/10/{next(tiles)}/0.png")
            response = connection.getresponse()
            response.read()
            times.append(1000 * (time.perf_counter() - start))
            assert (response.status, response.headers["X-Cache"]) == (200, "miss")
    return times


class Judge:
    def __init__(self, daemon):
        self.daemon, self.idle, self.peak = daemon, daemon.memory() / MIB, 0

    def peak_since_last(self):
        peak = self.daemon.memory("VmHWM") / MIB
        self.peak = max(self.peak, peak)
        Path(f"/proc/{self.daemon.process.pid}/clear_refs").write_text("5")
        return peak

    def kept(self):
        return (self.daemon.metric("cache_bytes") + self.daemon.metric("memo_bytes")) / MIB

    def trial(self, case):
        self.peak_since_last()
        with load(self.daemon, [case.request] * WORKERS) as refused:
            times = cold_tiles(self.daemon, 0.5, refused)
        scores = dict(delay=max(times), memory=self.peak_since_last() - self.kept())
        return None if refused.is_set() else scores

    def delays(self, name, requests, connections, seconds):
        for _ in range(ATTEMPTS):
            with load(self.daemon, requests, connections) as refused:
                times = cold_tiles(self.daemon, seconds, refused)
            assert not refused.is_set(), name
            usual = statistics.quantiles(times, n=20, method="inclusive")[-1]
            if usual <= USUAL and max(times) <= AT_WORST:
                break
        print(f"Beside {name}")
        return all(
            [
                report(f"  95th percentile of {len(times)} cold tiles", usual, USUAL, "ms"),
                report("  the slowest", max(times), AT_WORST, "ms"),
            ]
        )

    def memory(self):
        self.peak_since_last()
        bound = round(self.idle) + CACHE + MEMOS + WORK + WORKERS * FOR_EACH_WORKER
        print(f"Idle at the start: {self.idle:.0f} MiB")
        met = report("Peak memory under all those loads", self.peak, bound, "MiB")
        time.sleep(3)
        left = self.daemon.memory() / MIB - self.idle - self.kept()
        return report("Memory above idle and the caches, 3 s later", left, 96, "MiB") and met


def worst_cases(judge, seconds):
    """SOAK_SEED repeats the draws of an earlier run."""
    seed = int(os.environ.get("SOAK_SEED", random.randrange(10**6)))
    end = time.monotonic() + seconds
    tried = extremes.search(random.Random(seed), judge.trial, lambda: time.monotonic() < end)
    print(f"Tried {len(tried)} permitted requests, from SOAK_SEED={seed}")
    return extremes.worst(tried, "delay", 3) + extremes.worst(tried, "memory", 3)


def judge_fairness(seconds):
    flags = "--cache-memory", f"{CACHE}M", "--memo-memory", f"{MEMOS}M", "--work-memory", f"{WORK}M"
    with Daemon("--workers", WORKERS, *flags) as daemon:
        judge = Judge(daemon)
        found = worst_cases(judge, seconds)
        loads = [(name, [made] * 4, count) for name, (made, count) in KNOWN_LOADS.items()]
        loads += [(str(case), [case.request] * 4, 2) for case in found]
        loads += [("all that the search found", [case.request for case in found], 2)]
        met = [judge.delays(*each, max(seconds / 20, 2)) for each in loads]
        return judge.memory() and all(met)
