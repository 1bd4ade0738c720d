"""Send this process a real Ctrl-C in the middle of a call."""

import os
import signal
import threading
import time

from codedesign_solvers.core import clock


def seconds_to_stop(call, after):
    """Return how long the call took to give way, or None if it ended before the signal."""
    sent, ended, due = [], threading.Event(), clock.now() + after

    def press():
        while not ended.wait(0.01):
            if clock.now() >= due:
                sent.append(time.monotonic())
                os.kill(os.getpid(), signal.SIGINT)
                return

    threading.Thread(target=press).start()
    try:
        call()
    except KeyboardInterrupt:
        return time.monotonic() - sent[0]
    finally:
        ended.set()
    return None
