"""Skips what a game does only for effect: short sleeps, and starting a shell to clear the screen."""

from __future__ import annotations

import os
import time

from . import holding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

LONGEST_SKIPPED = 5.0
SKIPPED_IN_A_TURN = 60.0
# Only this many take a second each, so that a game with a time limit can still be won.
SLOW_ANSWERS = 3
CLEAR = b"\x1b[H\x1b[2J\x1b[3J"
REAL_SLEEP, REAL_SYSTEM = time.sleep, os.system


def really_sleep(seconds: float) -> None:
    holding.release()
    REAL_SLEEP(seconds)


class Clock:
    """A clock that skipped sleeps advance, so that a loop which waits for a time still ends."""

    def __init__(self) -> None:
        self.now = self.skipped = 0.0
        self.answers = 0
        # Gets the sleeps that are too long or too many to skip.
        self.wait: Callable[[float], None] = really_sleep

    def begin(self, seed: int) -> None:
        self.now = 1.7e9 + seed % 99_999_989 + seed % 997 / 997

    def new_turn(self) -> None:
        self.skipped = 0.0

    def wait_for_player(self) -> None:
        """A person takes a moment to answer, so a second game gets another seed from the clock."""
        self.new_turn()
        self.answers += 1
        self.now += self.answers <= SLOW_ANSWERS

    def time(self) -> float:
        self.now += 0.0010007
        return self.now

    def sleep(self, seconds: float) -> None:
        if not isinstance(seconds, (int, float)) or not 0 <= seconds <= LONGEST_SKIPPED:
            self.wait(seconds)
        elif self.skipped > SKIPPED_IN_A_TURN:
            self.wait(max(seconds, LONGEST_SKIPPED))
        self.skipped += max(seconds, 0.001)
        self.now += seconds


CLOCK = Clock()


def system(command: str) -> int:
    holding.release()
    words = set(str(command).lower().replace("|", " ").replace(";", " ").split())
    if not words <= {"clear", "cls"}:
        return REAL_SYSTEM(command)
    os.write(1, CLEAR if words else b"")
    return 0


def install() -> None:
    vars(time).update(sleep=CLOCK.sleep, time=CLOCK.time, time_ns=lambda: int(CLOCK.time() * 1e9))
    vars(os)["system"] = system
