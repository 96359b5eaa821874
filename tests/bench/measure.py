"""How the benchmark measures: CPU time by the kernel's clocks, and the best of several rounds."""

import contextlib
import http.client
import itertools
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from harness import wait_until


def cpu_seconds(pid):
    """Of a whole process: this is the clock that clock_getcpuclockid() would give."""
    return time.clock_gettime(~pid << 3 | 2)


def cpu_per_request(pid, port, targets, rounds, requests):
    """`targets` is an endless iterator of paths, or of paths with bodies to post."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=300)
    best = float("inf")
    for _ in range(rounds):
        before = cpu_seconds(pid)
        for target in itertools.islice(targets, requests):
            connection.request(*(("GET", target) if isinstance(target, str) else ("POST", *target)))
            response = connection.getresponse()
            assert response.status == 200, (target, response.read())
            while response.read(1 << 20):
                pass
        best = min(best, (cpu_seconds(pid) - before) / requests)
    connection.close()
    return best


def seconds_printed_by(*command):
    return float(subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout)


def load(port, path, seconds, connections, cold=False):
    """Runs wrk, and returns its requests a second, their count, and the median and 99th latency."""
    script = ["-s", Path(__file__).with_name("cold.lua")] if cold else []
    report = subprocess.run(
        [
            "wrk",
            "-t1",
            f"-c{connections}",
            f"-d{seconds}s",
            "--latency",
            *script,
            f"http://127.0.0.1:{port}{path}",
        ],
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    assert "Non-2xx" not in report, report
    patterns = r"Requests/sec:\s+(\S+)", r"(\d+) requests in", r" 50%\s+(\S+)", r" 99%\s+(\S+)"
    rate, count, median, tail = (re.search(pattern, report)[1] for pattern in patterns)
    return float(rate), int(count), median, tail


def cpu_under_load(pid, port, path, seconds):
    before = cpu_seconds(pid)
    _, count, _, _ = load(port, path, seconds, 8)
    return (cpu_seconds(pid) - before) / count


def accepts(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def nginx_serving(content):
    """Yields the process id and the port of an nginx that has the bytes at /tile.png."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        temporaries = "".join(
            f"{kind}_temp_path {folder};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        Path(folder, "tile.png").write_bytes(content)
        Path(folder, "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {temporaries}"
            f"access_log off; sendfile on; tcp_nopush on; keepalive_requests 100000000;"
            f"server {{ listen 127.0.0.1:{port}; root {folder}; }} }}"
        )
        nginx = subprocess.Popen(
            [
                shutil.which("nginx") or "/usr/sbin/nginx",
                "-e",
                "stderr",
                "-c",
                f"{folder}/nginx.conf",
            ]
        )
        try:
            wait_until(lambda: accepts(port))
            yield nginx.pid, port
        finally:
            nginx.terminate()
            nginx.wait()
