"""Runs the real daemon on a free port and talks to it. Shared by the tests and the benchmark."""

import contextlib
import http.client
import io
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
BINARY = os.environ.get("TERRAIND", str(ROOT / "build/terraind"))
PATIENCE = 120  # seconds; only a hang should ever take this long


def environment(extra=None):
    """No display, and none of the caller's terraind settings."""
    clean = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TERRAIND_") and name not in ("DISPLAY", "WAYLAND_DISPLAY")
    }
    clean["LSAN_OPTIONS"] = f"suppressions={ROOT}/tests/leaks.supp:print_suppressions=0"
    clean["TSAN_OPTIONS"] = f"suppressions={ROOT}/tests/races.supp"
    return {**clean, **(extra or {})}


def run(*words, env=None, **options):
    """Runs the command to its end."""
    return subprocess.run(
        [BINARY, *map(str, words)],
        env=environment(env),
        capture_output=True,
        timeout=PATIENCE,
        **options,
    )


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


def free_port():
    """For a server that cannot be asked which port it took."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def url(path, **parameters):
    return f"{path}?{urlencode(parameters)}" if parameters else path


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def ok(self):
        assert self.status == 200, self.body[:500]
        return self

    def json(self):
        return json.loads(self.body)

    def image(self):
        return Image.open(io.BytesIO(self.ok().body))

    def pixels(self):
        return np.asarray(self.image()).astype(int)

    def samples(self, kind="<f4"):
        shape = [int(self.ok().headers[f"X-Terrain-{side}"]) for side in ("Height", "Width")]
        return np.frombuffer(self.body, kind).reshape(shape)

    def problem(self, status=400, parameter=None):
        """Checks that this is a well-formed refusal, and returns its detail."""
        assert self.status == status, self.body[:500]
        assert self.headers["Content-Type"] == "application/problem+json"
        assert self.headers["Access-Control-Allow-Origin"] == "*"
        problem = self.json()
        assert problem["status"] == status and problem["title"]
        assert problem.get("parameter") == parameter, problem
        return problem["detail"]


def reply_on(connection):
    """Reads a whole reply, and closes the connection."""
    with contextlib.closing(connection):
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())


class Daemon:
    """Use it in a `with`, which also checks that it stops cleanly: no crash and no leak."""

    device = "software"

    def __init__(self, *flags, env=None, binary=BINARY, ready=True, **options):
        flags = [str(flag) for flag in flags]
        for name, value in ("--listen", "127.0.0.1:0"), ("--device", self.device), ("--workers", 2):
            if name not in flags:
                flags += [name, str(value)]
        self.log_file = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            [binary, *flags], env=environment(env), stderr=self.log_file, **options
        )
        if ready:
            self.port = int(wait_until(self.announcement)[1])
            self.base = f"http://127.0.0.1:{self.port}"

    def announcement(self):
        assert self.process.poll() is None, self.log()
        return re.search(r"^listening on http://.*:(\d+)\n", self.log(), re.M)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            assert self.process.wait(PATIENCE) == 0, self.log()
        finally:
            self.process.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        return Path(self.log_file.name).read_text()

    def connect(self, address=None):
        """Another loopback address makes it another client."""
        return http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE, (address or "", 0))

    def socket(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE)

    def request(self, method, target, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, target, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def begin(self, target, body=None, address=None, headers=None):
        """Sends a request, and leaves its reply for reply_on() to read."""
        connection = self.connect(address)
        connection.request("POST" if body else "GET", target, body, headers or {})
        return connection

    def get(self, path, headers=None, **parameters):
        return self.request("GET", url(path, **parameters), headers=headers)

    def post(self, path, body):
        return self.request("POST", path, body if isinstance(body, bytes) else json.dumps(body))

    def heights(self, **parameters):
        return self.get("/v1/heightmap.f32", **parameters).samples()

    def tile(self, z, x, y, **parameters):
        return self.get(f"/v1/tiles/{z}/{x}/{y}.f32", **parameters).samples()

    def picture(self, z, x, y, suffix="", **parameters):
        return self.get(f"/v1/tiles/{z}/{x}/{y}{suffix}.png", **parameters).pixels()

    def metric(self, name):
        text = self.get("/metrics").ok().body.decode()
        return float(re.search(rf"^terraind_{re.escape(name)} (\S+)$", text, re.M)[1])

    def settle(self):
        """Waits until the workers have nothing left to do."""
        wait_until(lambda: self.metric("jobs") == 0)

    def memory(self, field="VmRSS"):
        """Bytes."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return 1024 * int(re.search(rf"^{field}:\s*(\d+)", status, re.M)[1])


def catalog():
    return json.loads(run("get", "/v1/catalog", check=True).stdout)


def stitch(tile, z, x, y):
    """Four tiles, with the north-west one at (x, y), as one array."""
    return np.concatenate(
        [np.concatenate([tile(z, x + i, y + j) for i in (0, 1)], axis=1) for j in (0, 1)]
    )


def tile_window(extent, z, x, y, tiles=1, size=256):
    """The window parameters of the same ground as some tiles."""
    spacing = extent / (size * 2**z)
    return dict(
        x=(size * x + 0.5) * spacing,
        y=(size * y + 0.5) * spacing,
        spacing=spacing,
        width=size * tiles,
    )


def halve(samples):
    return (samples[::2, ::2] + samples[1::2, ::2] + samples[::2, 1::2] + samples[1::2, 1::2]) / 4
