"""A daemon with a library from tests/faults in front of its real ones, and switches to work it."""

import contextlib
import ctypes
import enum
import mmap
import tempfile
from pathlib import Path

from harness import BINARY, Daemon, wait_until


Card = enum.IntEnum(
    "Card", "GOOD OTHER_MODEL OTHER_VERSION SOFTWARE DEAD NO_RESETS ONE_CONTEXT RESETTING"
)


class FakeCard(ctypes.Structure):
    _fields_ = [("kind", ctypes.c_long), ("contexts", ctypes.c_long)]


class Switches(ctypes.Structure):
    """tests/faults/switches.h says what each does."""

    _fields_ = [
        (name, ctypes.c_long)
        for name in (
            "first_failure",
            "last_failure",
            "allocations",
            "write_errno",
            "gate_closed",
            "at_gate",
            "resets",
            "refuse_contexts",
        )
    ] + [("cards", FakeCard * 4)]


class FaultyDaemon(Daemon):
    def __init__(self, *flags, library="devices", ready=True, env=None, **switches):
        self.switch_file = tempfile.NamedTemporaryFile()
        self.switch_file.truncate(ctypes.sizeof(Switches))
        self.switches = Switches.from_buffer(mmap.mmap(self.switch_file.fileno(), 0))
        for name, value in switches.items():
            setattr(self.switches, name, value)
        super().__init__(
            *flags,
            ready=ready,
            env={
                "LD_PRELOAD": str(Path(BINARY).parent / f"tests/faults/{library}.so"),
                "FAULT_SWITCHES": self.switch_file.name,
                "ASAN_OPTIONS": "verify_asan_link_order=0",
                **(env or {}),
            },
        )

    @contextlib.contextmanager
    def busy_with(self, target):
        """Holds a worker inside a picture until the block ends. Gives that request's connection."""
        self.switches.gate_closed = 1
        try:
            connection = self.begin(target)
            wait_until(lambda: self.switches.at_gate == 1)
            yield connection
        finally:
            self.switches.gate_closed = 0
