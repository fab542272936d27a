"""Reads the grader's JSON, and sends it notes on descriptor 3, as one line of JSON each.

The json module is slow to import, so only its core is used.
"""

from __future__ import annotations

import _json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHANNEL = 3


class Dialect:
    strict = True
    parse_float = parse_constant = float
    parse_int = int

    def __getattr__(self, hook: str) -> None:
        """No hook is set. Which ones the scanner asks for depends on Python's version."""


SCAN = _json.make_scanner(Dialect())  # type: ignore[arg-type]


def decode(text: str) -> Any:
    return SCAN(text, 0)[0]


def encode(value: object) -> str:
    if isinstance(value, str):
        return _json.encode_basestring(value)
    if isinstance(value, dict):
        return "{" + ",".join([f'"{key}":{encode(item)}' for key, item in value.items()]) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(encode, value)) + "]"
    return "null" if value is None else str(value).lower()


def send(**note: object) -> None:
    line = f"{encode(note)}\n".encode(errors="replace")
    try:
        while line:
            line = line[os.write(CHANNEL, line) :]
    except OSError:
        pass  # The program closed the descriptor, which only costs it the explanation.
