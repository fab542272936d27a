"""Holds a game's output back until it asks for input, which saves a write and a wake-up for each line.

It is only for a program that has no way to tell, and no other way to reach the terminal.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import io
import sys

# Processor time after which a program that computes on and on shows what it has printed.
RELEASE_EVERY = 0.02
held: list[io.TextIOWrapper] = []


def hold() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        held.append(sys.stdout)
        sys.stdout.reconfigure(line_buffering=False)
        _signal.signal(_signal.SIGPROF, release)
        _signal.setitimer(_signal.ITIMER_PROF, RELEASE_EVERY, RELEASE_EVERY)


def release(*_: object) -> None:
    try:
        for stream in held:
            stream.flush()
    except (OSError, ValueError, RuntimeError):
        pass  # It is closed, or in the middle of a write.
