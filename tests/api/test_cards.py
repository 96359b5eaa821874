"""Finding a GPU, or saying why not. The cards are made up by tests/faults/cards.c."""

import pytest

from faults import Card, FakeCard, FaultyDaemon
from harness import PATIENCE, Daemon, reply_on, wait_until

TILE = "/v1/tiles/2/1/1.png"
PCI = "sys/bus/pci/devices/0000:01:00.0"
NVIDIA = {f"{PCI}/class": "0x030200\n", f"{PCI}/vendor": "0x10de\n"}


@pytest.fixture
def machine(tmp_path):
    """Starts a daemon among these cards, with these files. A file of None may not be opened."""

    def start(*kinds, files=None, workers=1, device="auto", **options):
        for name, content in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content or "")
            (tmp_path / name).chmod(0 if content is None else 0o666)
        return FaultyDaemon(
            *("--device", device, "--workers", workers),
            library="cards",
            env={"FAULT_ROOT": str(tmp_path)},
            cards=tuple(FakeCard(kind) for kind in kinds),
            **options,
        )

    return start


def health(daemon):
    return daemon.get("/healthz").ok().json()


def contexts(daemon):
    return [card.contexts for card in daemon.switches.cards if card.kind]


def test_a_card_that_cannot_report_resets_is_used(machine, daemon):
    with machine(Card.NO_RESETS) as ours:
        assert health(ours)["gpu"] and "no_gpu" not in health(ours)
        assert (ours.get(TILE).pixels() == daemon.get(TILE).pixels()).all()


def test_softpipe_starts():
    """It refuses to report resets. It must be told to offer OpenGL 4.3."""
    env = dict(
        GALLIUM_DRIVER="softpipe", MESA_GL_VERSION_OVERRIDE="4.3", MESA_GLSL_VERSION_OVERRIDE="430"
    )
    with Daemon("--device", "software", "--workers", 1, env=env) as ours:
        assert health(ours)["renderer"] == "softpipe" and not health(ours)["gpu"]
        assert ours.get(TILE).pixels().std() > 1


def test_software_behind_a_card_is_no_gpu_even_by_number(machine):
    with machine(Card.SOFTWARE, device=0) as ours:
        assert not health(ours)["gpu"] and "in software" in ours.log()


@pytest.mark.parametrize(
    "kinds, files, reason",
    [
        ([], {}, "no graphics card"),
        ([], {**NVIDIA, f"{PCI}/vendor": "0x1a03\n"}, "no graphics card"),
        ([], {**NVIDIA, f"{PCI}/class": "0x020000\n"}, "no graphics card"),
        ([], NVIDIA, "no kernel driver"),
        ([], {**NVIDIA, f"{PCI}/driver": ""}, "no device file"),
        ([], {**NVIDIA, "dev/nvidia0": ""}, "no EGL driver"),
        ([], {"dev/nvidia0": "", "dev/nvidiactl": None}, "no permission"),
        ([Card.DEAD], {"dev/dri/renderD128": None}, "no permission"),
        ([Card.DEAD], {"dev/dri/renderD128": ""}, "device 0: its driver does not start"),
        ([Card.SOFTWARE], {"dev/dri/renderD128": ""}, "device 0: its driver draws in software"),
    ],
)
def test_the_reason_for_no_gpu_is_given(machine, kinds, files, reason):
    with machine(*kinds, files=files) as ours:
        said = health(ours)
        assert not said["gpu"] and said["no_gpu"].startswith(reason)
        assert said["no_gpu"] in ours.log()
    insisting = machine(*kinds, device="gpu", ready=False)
    try:
        assert insisting.process.wait(PATIENCE) == 1 and said["no_gpu"] in insisting.log()
    finally:
        insisting.kill()


@pytest.mark.threads
@pytest.mark.parametrize(
    "kinds, spread, logged",
    [
        ([Card.GOOD, Card.GOOD], [3, 3], "on 2 GPUs"),
        ([Card.DEAD, Card.GOOD, Card.SOFTWARE, Card.GOOD], [0, 3, 0, 3], "device 2"),
        ([Card.GOOD, Card.OTHER_MODEL, Card.OTHER_VERSION], [6, 0, 0], "unlike the first"),
        ([Card.ONE_CONTEXT, Card.GOOD], [1, 5], "4 workers"),
        ([Card.ONE_CONTEXT, Card.ONE_CONTEXT], [1, 1], "only 2 of 4 workers"),
        ([Card.RESETTING, Card.RESETTING, Card.GOOD], [0, 0, 6], "was reset"),
    ],
    ids=["alike", "broken", "unlike", "one full", "all full", "resetting"],
)
def test_workers_spread_over_the_cards_that_work(machine, kinds, spread, logged):
    """Four workers have two stand-ins."""
    with machine(*kinds, workers=4) as ours:
        assert contexts(ours) == spread and logged in ours.log() and health(ours)["gpu"]
        for x in range(8):
            ours.get(f"/v1/tiles/3/{x}/0.png").ok()


def test_a_number_takes_that_card_alone(machine):
    with machine(Card.GOOD, Card.GOOD, workers=2, device=1) as ours:
        assert contexts(ours) == [0, 3]


@pytest.mark.threads
def test_other_work_goes_on_while_a_worker_waits_for_the_gpu(machine):
    with machine(Card.GOOD) as ours:
        with ours.busy_with(TILE) as waiting:
            ours.get("/v1/tiles/2/1/1.r16").ok()
            assert ours.switches.at_gate == 1
        reply_on(waiting).ok()


def test_a_worker_leaves_a_card_that_fails(machine):
    with machine(Card.GOOD, Card.GOOD) as ours:
        with ours.busy_with(TILE) as first:
            second = ours.begin(f"{TILE}?seed=2")
            wait_until(lambda: ours.switches.at_gate == 2)
            ours.switches.cards[0].kind = Card.RESETTING
        drawn, lost = sorted(map(reply_on, (first, second)), key=lambda reply: reply.status)
        assert drawn.status == 200 and "reset" in lost.problem(503)
        ours.get(f"{TILE}?seed=3").ok()
        assert contexts(ours) == [0, 2]


def test_a_new_driver_version_changes_the_etags_of_pictures_alone(machine):
    def etags(kind):
        with machine(kind) as ours:
            return [ours.get(path).ok().headers["ETag"] for path in (TILE, "/v1/tiles/2/1/1.r16")]

    before, again, after = map(etags, (Card.GOOD, Card.GOOD, Card.OTHER_VERSION))
    assert before == again and before[0] != after[0] and before[1] == after[1]
