"""A kept process for library calls that hold the GIL and have no time limit: only a process can be stopped."""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

import codedesign_solvers
from codedesign_solvers.core import Budget, TooLarge

Answer = TypeVar("Answer")

_START = f"import pickle, sys; sys.path = pickle.load(sys.stdin.buffer); from {__name__} import serve; serve()"
_POLL_SECONDS = 0.05


def serve() -> None:
    """Answer pickled calls until the other end closes, which raises `EOFError`."""
    codedesign_solvers.owns_process = True
    sys.set_int_max_str_digits(0)
    while True:
        function, arguments = pickle.load(sys.stdin.buffer)
        sys.stdout.buffer.write(pickle.dumps(function(*arguments)))
        sys.stdout.flush()


class _Worker:
    def __init__(self) -> None:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        process: Any = subprocess.Popen([sys.executable, "-P", "-c", _START], **pipes)
        self.process, self.owner, self.courier = process, os.getpid(), ThreadPoolExecutor(1)
        pickle.dump(sys.path, self.process.stdin)

    def exchange(self, call: tuple) -> Any:
        pickle.dump(call, self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def stop(self) -> None:
        if self.owner == os.getpid():
            self.process.kill()
            self.courier.shutdown()
            with contextlib.suppress(OSError), self.process:  # closes the pipes, which may be broken, and waits
                pass


_idle: list[_Worker] = []


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _idle.pop().stop()


def _free_worker() -> _Worker:
    """Ctrl-C in a terminal ends the idle workers too, and after a fork they are the parent's."""
    while True:
        try:
            worker = _idle.pop()
        except IndexError:
            return _Worker()
        if worker.owner == os.getpid() and worker.process.poll() is None:
            return worker
        worker.stop()


def in_worker(function: Callable[..., Answer], *arguments: Any, budget: Budget) -> Answer:
    """Return `function(*arguments)`, or raise `OutOfTime`. The function and the arguments must pickle."""
    budget.check()
    worker = _free_worker()
    try:
        reply = worker.courier.submit(worker.exchange, (function, arguments))
        while not wait([reply], _POLL_SECONDS).done:
            budget.check()
        if reply.exception():
            raise TooLarge(f"the process for {function.__module__.rpartition('.')[2]} ended without an answer")
    except BaseException:
        worker.stop()
        raise
    _idle.append(worker)
    return reply.result()
