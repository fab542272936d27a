"""Sends notes to the grader on descriptor 3, as one line of JSON each."""

from __future__ import annotations

import os

CHANNEL = 3
ESCAPES = {code: f"\\u{code:04x}" for code in (*range(32), ord('"'), ord("\\"))}
ESCAPES.update({ord("\t"): "\\t", ord("\n"): "\\n"})


def encode(value: object) -> str:
    if isinstance(value, str):
        return f'"{value.translate(ESCAPES)}"'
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
