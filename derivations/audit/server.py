"""A process with one thread, which forks children on behalf of a program that has several and so must not.

It starts at the first need, with the library loaded, waits idle between calls, and ends when the program does.
"""

from __future__ import annotations

import atexit
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any

from derivations.audit import processes

_START = "import sys; sys.path[:] = sys.argv[2:]; from derivations.audit.server import serve; serve(int(sys.argv[1]))"


def _socket(pipe: Connection) -> socket.socket:
    return socket.socket(fileno=os.dup(pipe.fileno()))


class _Server:
    def __init__(self) -> None:
        self.pipe, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _START, str(theirs.fileno()), *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=os.environ | processes.ONE_THREAD,
                start_new_session=True,  # Ctrl-C is for the program to handle
            )

    def ask(self, request: object, *pipes: Connection) -> Any:
        try:
            self.pipe.send(request)
            for pipe in pipes:
                with _socket(self.pipe) as line:
                    socket.send_fds(line, [b"."], [pipe.fileno()])
            return self.pipe.recv()
        except BaseException:  # its answer could be taken for that of the next request
            self.close()
            raise

    def close(self) -> None:
        self.pipe.close()
        self.process.kill()
        self.process.wait()


_LOCK = threading.Lock()
_RUNNING: list[_Server] = []


def start(work: Callable[[Connection], object], pipe: Connection) -> Callable[[], int | None]:
    """Have a new child do the work on this pipe. Return what ends the child and gives its exit code."""
    with _LOCK:
        if not _RUNNING or _RUNNING[0].process.poll() is not None:
            _RUNNING[:] = [_Server()]
        server = _RUNNING[0]
        try:
            pid = server.ask(work, pipe)
        except (EOFError, ConnectionError):
            raise OSError(f"cannot start a process to check claims in, with {sys.executable}") from None

    def stop() -> int | None:
        with _LOCK, suppress(EOFError, OSError):  # the children of a server that has ended end with it
            return server.ask(pid)
        return None

    return stop


@atexit.register
def _close() -> None:
    for server in _RUNNING:
        server.close()


def _forget() -> None:
    """A fork of the program must neither talk to this server nor keep it alive."""
    global _LOCK
    _LOCK = threading.Lock()
    while _RUNNING:
        server = _RUNNING.pop()
        server.pipe.close()
        server.process.poll()  # which finds that it is no child of this process


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)


def serve(descriptor: int) -> None:
    """Answer each request: work to start, with its process id, or a process id to stop, with its exit code."""
    import z3  # noqa: F401

    import derivations.audit.pickling
    import derivations.audit.runner  # noqa: F401
    from derivations.tactics.theories import library

    library()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    program = Connection(descriptor)

    def in_child(work: Callable[[Connection], object], pipe: Connection) -> None:
        program.close()
        work(pipe)

    with suppress(EOFError, ConnectionError):
        while True:
            request = program.recv()
            if isinstance(request, int):
                program.send(processes.stop(request))
                continue
            with _socket(program) as line, Connection(socket.recv_fds(line, 1, 1)[1][0]) as pipe:
                pid = processes.start(partial(in_child, request, pipe))
            program.send(pid)
    os._exit(0)
