"""Starting and stopping."""

import http.client
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from faults import FaultyDaemon
from harness import PATIENCE, Daemon, free_port, reply_on, run, wait_until

PICTURE = "/v1/tiles/0/0/0.png"
DOWNLOAD = "/v1/heightmap.r16?width=4097&octaves=1"


def ask_to_stop(daemon, how=signal.SIGTERM):
    daemon.process.send_signal(how)
    wait_until(lambda: "stopping" in daemon.log())


def only_line(result):
    assert result.returncode > 0 and result.stdout == b""
    (line,) = result.stderr.decode().splitlines()
    return line


@pytest.mark.threads
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_replies_in_flight_are_finished_and_newcomers_refused(daemon, how):
    with FaultyDaemon("--drain-timeout", 3600) as leaving:
        download = leaving.begin(DOWNLOAD).getresponse()
        with leaving.busy_with(PICTURE) as waiting:
            ask_to_stop(leaving, how)
            for target in "/healthz", PICTURE:
                refusal = leaving.get(target)
                assert "shutting down" in refusal.problem(503)
                assert refusal.headers["Connection"] == "close" and refusal.headers["Retry-After"]
        assert reply_on(waiting).ok().body == daemon.get(PICTURE).body
        assert download.read() == daemon.get(DOWNLOAD).body
        assert leaving.process.wait(PATIENCE) == 0


def test_an_idle_connection_does_not_delay_the_exit():
    with Daemon("--drain-timeout", 3600, "--timeout", 3600) as leaving:
        idle = leaving.begin("/healthz")
        idle.getresponse().read()
    assert idle.sock.recv(1) == b""


@pytest.mark.threads
@pytest.mark.parametrize("timeout, signals", [(0.1, 1), (3600, 2)], ids=["deadline", "twice"])
def test_a_deadline_or_a_second_signal_ends_the_wait(timeout, signals):
    with FaultyDaemon("--drain-timeout", timeout, "--timeout", 3600, "--workers", 1) as leaving:
        stalled = leaving.begin(DOWNLOAD).getresponse()
        with leaving.busy_with(PICTURE):
            queued = leaving.begin("/v1/heightmap?width=16385&range=fit&warp=1")
            wait_until(lambda: leaving.metric("jobs") == 3)
            for _ in range(signals):
                ask_to_stop(leaving)
            wait_until(lambda: "giving up" in leaving.log())
        assert "shutting down" in reply_on(queued).problem(503)
        assert leaving.process.wait(PATIENCE) == 0
        with pytest.raises(http.client.IncompleteRead):
            stalled.read()


@pytest.mark.threads
@pytest.mark.parametrize("timeout", [0, 10])
def test_it_stops_cleanly_in_the_thick_of_requests(timeout):
    def fetch_until_refused(client):
        try:
            for x in range(10**9):
                assert leaving.get(f"/v1/tiles/9/{x}/{client // 2}.r16").status in (200, 503)
        except (OSError, http.client.HTTPException):
            return

    with ThreadPoolExecutor(8) as pool, Daemon("--drain-timeout", timeout) as leaving:
        clients = pool.map(fetch_until_refused, range(8))
        wait_until(lambda: leaving.metric("generated_total") > 50)
    list(clients)


def test_it_is_unhealthy_until_the_workers_are_ready():
    port = free_port()
    with FaultyDaemon("--listen", f"127.0.0.1:{port}", ready=False, gate_closed=1) as starting:
        starting.port = port
        wait_until(lambda: starting.switches.at_gate)
        refusal = starting.get("/healthz")
        starting.switches.gate_closed = 0
        assert "starting" in refusal.problem(503)
        wait_until(starting.announcement)
        starting.get("/healthz").ok()


def test_a_port_in_use_is_one_line(daemon):
    line = only_line(run("--listen", f"127.0.0.1:{daemon.port}"))
    assert str(daemon.port) in line and "Address already in use" in line


def test_its_port_can_be_used_again_at_once():
    with Daemon() as first:
        first.get("/healthz", {"Connection": "close"}).ok()
    with Daemon("--listen", f"127.0.0.1:{first.port}") as second:
        second.get("/healthz").ok()


@pytest.mark.parametrize(
    "device, words", [("gpu", "no GPU"), ("auto", "libegl-mesa0"), (31, "no device 31")]
)
def test_a_missing_device_is_one_line(device, words):
    no_drivers = {"__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull}
    assert words in only_line(run("--device", device, "--listen", "127.0.0.1:0", env=no_drivers))


def test_software_does_not_pass_for_a_gpu():
    with Daemon("--device", "auto") as automatic:
        if automatic.get("/healthz").json()["gpu"]:
            pytest.skip("this machine has a GPU")
    assert "no GPU" in only_line(run("--device", "gpu", "--listen", "127.0.0.1:0"))
