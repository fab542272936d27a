"""Stands in for the terminal while a program's functions are called."""

from __future__ import annotations

import io
import os
import sys

from . import game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

MOST_KEPT = 16_384


class Keyboard(io.TextIOWrapper):
    def __init__(self, ask: Callable[[], str]) -> None:
        super().__init__(io.BytesIO())
        self.ask = ask

    def readline(self, *_: object) -> str:  # type: ignore[override]
        return self.ask() + "\n"

    read = readline


class Screen(io.BytesIO):
    """Collects what the program prints, through `sys.stdout` or straight to the descriptor."""

    def __init__(self) -> None:
        super().__init__()
        self.pipe, inlet = os.pipe()
        os.set_blocking(self.pipe, False)
        os.set_blocking(inlet, False)
        os.dup2(inlet, 1)
        os.dup2(inlet, 2)
        sys.stdout = sys.stderr = io.TextIOWrapper(self, "utf-8", "replace")

    def fileno(self) -> int:
        return 1

    def isatty(self) -> bool:
        return True

    def close(self) -> None:
        """Stays open when the program drops a wrapper of its own around it."""

    def take(self) -> str:
        game.flush()
        try:
            direct = os.read(self.pipe, 1 << 16)
        except OSError:
            direct = b""
        printed = direct + self.getvalue()
        self.seek(0)
        self.truncate()
        return printed[-MOST_KEPT:].decode(errors="replace")
