"""The nginx config in front of three real daemons, and the systemd unit."""

import contextlib
import http.client
import itertools
import json
import os
import re
import select
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness import BINARY, PATIENCE, ROOT, Daemon, Reply, free_port, reply_on, run, wait_until

NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")


class Proxy(Daemon):
    """nginx with the deployed config. Only the addresses differ. It is spoken to like a daemon."""

    def __init__(self, folder, replicas):
        self.replicas = replicas
        self.port = free_port()
        shutil.copytree(ROOT / "deploy/compose/nginx", folder, dirs_exist_ok=True)
        folder.chmod(0o755)  # started as root, its workers run as another user
        replace(folder / "listen.conf", "listen 8080", f"listen 127.0.0.1:{self.port}")
        for number, replica in enumerate(replicas, 1):
            replace(folder / "replicas.conf", f"replica-{number}:8080", f"127.0.0.1:{replica.port}")
        self.log_file = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            [NGINX, "-p", folder, "-e", "stderr", "-c", folder / "nginx.conf"],
            stdout=subprocess.DEVNULL,
            stderr=self.log_file,
        )
        wait_until(self.is_listening)

    def is_listening(self):
        assert self.process.poll() is None, self.log()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def replace(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def proxy():
    with contextlib.ExitStack() as stack:
        replicas = []
        for _ in range(3):
            replicas.append(Daemon("--workers", 1, "--work-memory", "8M"))
            stack.callback(replicas[-1].kill)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        yield stack.enter_context(Proxy(folder, replicas))


def tile(x):
    return f"/v1/tiles/9/{x}/0.png"


def test_the_caches_add_up_and_outlast_the_loss_of_one(proxy):
    def origins():
        return [proxy.get(tile(x)).ok().headers["X-Cache"] for x in range(60)]

    assert origins() == ["miss"] * 60 and origins() == ["hit"] * 60
    shares = [replica.metric("generated_total") for replica in proxy.replicas]
    assert sum(shares) == 60 and min(shares) > 0
    proxy.replicas[0].kill()
    assert origins().count("miss") == shares[0]


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_no_tile_fails_when_a_replica_stops_under_load(proxy, stop):
    victim, survivor, _ = proxy.replicas
    columns, done = itertools.count(), threading.Event()

    def fetch_tiles(client):
        while not done.is_set():
            target = tile(next(columns))
            (proxy.post(target, {}) if client % 2 else proxy.get(target)).image().load()

    def wait_for_tiles(replica):
        goal = replica.metric("generated_total") + 30
        wait_until(
            lambda: replica.metric("generated_total") > goal
            or any(client.done() for client in clients)
        )

    with ThreadPoolExecutor(8) as pool:
        clients = [pool.submit(fetch_tiles, client) for client in range(8)]
        try:
            wait_for_tiles(victim)
            getattr(victim.process, stop)()
            victim.process.wait(PATIENCE)
            wait_for_tiles(survivor)
        finally:
            done.set()
    for client in clients:
        client.result()


def test_refused_downloads_take_no_replica_out_of_service(proxy):
    downloads = [proxy.begin("/v1/heightmap?width=16385").getresponse() for _ in range(6)]
    assert [download.status for download in downloads] == [200] * 3 + [503] * 3
    for x in range(10):
        proxy.get(tile(x)).ok()


def test_a_download_that_breaks_off_does_not_look_whole(proxy):
    download = proxy.begin("/v1/heightmap.png?width=16385").getresponse()
    for replica in proxy.replicas:
        replica.kill()
    with pytest.raises(http.client.IncompleteRead):
        download.read()
    refusal = proxy.get(tile(0))
    assert "no replica" in refusal.problem(503) and refusal.headers["Retry-After"]


def test_requests_and_urls_pass_through_but_metrics_do_not(proxy, daemon):
    body = b'{"seed": 7}' + b" " * 500000
    assert proxy.post("/v1/heightmap", body).ok().body == daemon.post("/v1/heightmap", body).body
    assert f"http://127.0.0.1:{proxy.port}/" in proxy.get("/v1/tile.json").ok().json()["tiles"][0]
    assert proxy.get("/metrics").problem(404)


def test_long_urls_are_answered_as_without_nginx(proxy, daemon):
    for length in 11000, 30000:
        for name, status in ("_note", 200), ("seed", 400):
            target = f"/v1/tiles/0/0/0.r16?{name}={'a' * length}"
            ours, direct = proxy.get(target), daemon.get(target)
            assert (ours.status, ours.body) == (status, direct.body)


def test_its_own_refusals_are_problems_that_any_page_may_read(proxy):
    for status, request in [
        (414, f"GET /?{'a' * 33000} HTTP/1.1\r\nHost: a"),
        (431, f"GET / HTTP/1.1\r\nHost: a\r\nCookie: {'a' * 33000}"),
        (413, "POST /v1/heightmap HTTP/1.1\r\nHost: a\r\nContent-Length: 2000000"),
        (400, "GET /v1/catalog HTTP/1.1"),
        (400, "GET /v1/%zz HTTP/1.1\r\nHost: a"),
        (400, "GET /v1/image?seed=two words HTTP/1.1\r\nHost: a"),
        (404, "GET /.problem HTTP/1.1\r\nHost: a"),
        (405, "TRACE / HTTP/1.1\r\nHost: a"),
        (501, "POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: gzip"),
        (505, "GET / HTTP/2.0\r\nHost: a"),
    ]:
        with proxy.socket() as connection:
            connection.sendall(f"{request}\r\n\r\n".encode())
            response = http.client.HTTPResponse(connection)
            response.begin()
            assert Reply(response.status, response.headers, response.read()).problem(status)
            assert "Retry-After" not in response.headers


def test_replicas_hear_the_clients_real_address_and_scheme():
    claims = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}
    with socket.create_server(("127.0.0.1", 0)) as replica, tempfile.TemporaryDirectory() as folder:
        replica.settimeout(PATIENCE)
        with Proxy(Path(folder), [SimpleNamespace(port=replica.getsockname()[1])] * 3) as proxy:
            with contextlib.closing(proxy.connect()) as client:
                client.request("GET", "/", headers=claims)
                with replica.accept()[0].makefile("rb") as request:
                    request.readline()
                    heard = http.client.parse_headers(request)
    assert [heard.get_all(name) for name in claims] == [["127.0.0.1"], ["http"]]


def test_one_client_cannot_have_more_than_its_share(proxy):
    """The replicas are frozen, so that every request stays open."""
    for replica in proxy.replicas:
        replica.process.send_signal(signal.SIGSTOP)
        os.waitpid(replica.process.pid, os.WUNTRACED)
    connections = [proxy.begin("/healthz") for _ in range(257)]
    answered = wait_until(lambda: select.select([c.sock for c in connections], [], [], 0)[0])
    assert reply_on(next(c for c in connections if c.sock in answered)).problem(429)


@pytest.mark.parametrize("drop_in", [None, "gpu.conf"])
def test_systemd_finds_no_fault_in_the_unit(tmp_path, drop_in):
    unit = Path(shutil.copy(ROOT / "deploy/systemd/terraind.service", tmp_path))
    replace(unit, "/usr/local/bin/terraind", BINARY)
    if drop_in:
        (tmp_path / "terraind.service.d").mkdir()
        shutil.copy(ROOT / "deploy/systemd" / drop_in, tmp_path / "terraind.service.d")
        helper = shutil.copy(ROOT / "deploy/systemd/terraind-nvidia.service", tmp_path)
        assert f"Wants={Path(helper).name}" in (ROOT / "deploy/systemd" / drop_in).read_text()
        verdict = subprocess.run(["systemd-analyze", "verify", helper], capture_output=True)
        assert verdict.returncode == 0 and b"terraind" not in verdict.stderr, verdict
    for check in "verify --recursive-errors=no", "security --offline=yes --threshold=20":
        result = subprocess.run(
            ["systemd-analyze", *check.split(), unit], capture_output=True, text=True
        )
        assert result.returncode == 0 and "terraind" not in result.stderr, result


def test_the_proxy_waits_as_long_as_a_request_may_work():
    config = (ROOT / "deploy/compose/nginx/nginx.conf").read_text()
    limit = json.loads(run("--print-config", check=True).stdout)["max-work"]
    assert int(re.search(r"proxy_read_timeout (\d+)s", config)[1]) > limit
