"""The shim's entry: runs one job, or forks a child for each job that the grader sends.

The arguments are the description of the program and, for a cold start, the job. A job is the name
of the module that runs it, a space, and JSON. `terminal/fork_server.rs` describes the protocol.
"""

from __future__ import annotations

import gc
import os
import sys

from .source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

LINK = 3


def main() -> None:
    del sys.path[0]
    gc.disable()
    source = Source(decode(sys.argv[1]))
    if len(sys.argv) > 2:
        run(source, sys.argv[2])
    serve(source)


def decode(text: str) -> Any:
    """The grader's JSON is also Python, and the json module is slow to import."""
    return eval(text, {"null": None, "true": True, "false": False})


def runner(request: str) -> Any:
    return __import__(request.partition(" ")[0], globals(), None, ["run"], 1)


def run(source: Source, request: str) -> NoReturn:
    job = decode(request.partition(" ")[2])
    os.environ.update(job["env"])
    gc.enable()
    runner(request).run(source, job)
    os._exit(0)


def serve(source: Source) -> NoReturn:
    import _socket

    if not hasattr(os, "login_tty"):
        __import__("fcntl"), __import__("termios")
    link = _socket.socket(fileno=LINK)
    while True:
        header, control, _, _ = link.recvmsg(4, _socket.CMSG_SPACE(8))
        if not header:
            os._exit(0)
        terminal, notes = memoryview(control[0][2]).cast("i")
        length, received = int.from_bytes(header, "little"), b""
        while len(received) < length:
            received += link.recv(length - len(received)) or os._exit(1)
        request = received.decode()
        runner(request)
        # A collection in the child would touch, and so copy, every page of the server.
        gc.freeze()
        child = os.fork()
        if not child:
            link.detach()
            attach(terminal, notes)
            run(source, request)
        os.close(terminal)
        os.close(notes)
        link.sendall(child.to_bytes(4, "little"))
        link.sendall(os.waitpid(child, 0)[1].to_bytes(4, "little"))


def attach(terminal: int, notes: int) -> None:
    """Gives the child the descriptors and streams that Python has when it starts on a terminal."""
    if hasattr(os, "login_tty"):
        os.login_tty(terminal)
    else:
        os.setsid()
        sys.modules["fcntl"].ioctl(terminal, sys.modules["termios"].TIOCSCTTY, 0)
        for standard in range(3):
            os.dup2(terminal, standard)
        os.close(terminal)
    os.dup2(notes, LINK)
    os.close(notes)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        old = getattr(sys, name)
        new = open(number, old.mode, 1, old.encoding, old.errors, "\n", closefd=False)
        vars(sys).update({name: new, f"__{name}__": new})
