"""Makes every source of randomness follow the grader's seed. A constant seed stays constant."""

from __future__ import annotations

import _random
import builtins
import os
import sys

from .syntax import Index, call, mentions, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HOOK = "__fresh_seed__"
STREAM = _random.Random(0)
SEEDERS = {"seed", "Random", "default_rng", "RandomState"}
CLOCKS = """
    time time_ns now utcnow today getpid id uuid1 process_time
    perf_counter perf_counter_ns monotonic monotonic_ns
"""


def replace_clock_seeds(index: Index) -> None:
    """Games come faster than a person's, so a seed from the clock would look constant or never repeat."""
    seeders = [node for node in index.calls if node.args and name_of(node.func) in SEEDERS]
    clocks = index.tainted(set(CLOCKS.split())) if seeders else set()
    for node in seeders:
        if mentions(node.args[0]) & clocks:
            node.args[0] = call(HOOK, node.args[0])


def fresh_seed(value: object) -> object:
    # Python refuses other types, and must go on doing so.
    return STREAM.getrandbits(32) if isinstance(value, (int, float, str, bytes)) else value


def urandom(size: int) -> bytes:
    return STREAM.getrandbits(8 * size).to_bytes(size, "big") if size else b""


def install() -> None:
    setattr(builtins, HOOK, fresh_seed)
    vars(os)["urandom"] = urandom
    random: Any = sys.modules.get("random")
    if random is None:
        return  # The program's own random.py hides it.
    given_seed = random.Random.seed

    def any_seed(self: object, a: object = None, version: int = 2) -> None:
        given_seed(self, STREAM.getrandbits(64) if a is None else a, version)

    random.Random.seed = any_seed
    random.seed = random._inst.seed
    random._urandom = urandom


def begin(seed: int) -> None:
    STREAM.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(STREAM.getrandbits(32))
    if "random" in sys.modules:
        _random.Random.seed(sys.modules["random"]._inst, STREAM.getrandbits(64))
