"""The one way to limit work: by time, by cancelling, and by amounts such as states or words."""

import math
import numbers
import threading
import time
from contextvars import ContextVar

from codedesign_solvers.errors import InvalidInput, OutOfTime, TooLarge

_GRACE_SECONDS = 0.3

abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)
"""In a worker thread, the event that is set once nobody waits for its result. Every budget there then expires."""


class _WorkClock:
    """Time without the pauses for compiling, so that a first run gives the answers that later ones do."""

    paused = 0.0
    paused_since: float | None = None

    def now(self) -> float:
        return (self.paused_since or time.monotonic()) - self.paused


clock = _WorkClock()


class Budget:
    """What a job may use. `seconds=None` never expires, and an amount that was not allowed for has no limit.

    >>> Budget().allowing(states=10).spend("states", 11)
    Traceback (most recent call last):
    codedesign_solvers.errors.TooLarge: it needs more than 10 states
    """

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, numbers.Real) and seconds >= 0):
            raise InvalidInput(f"seconds must be a number that is 0 or more, or None for no limit, not {seconds!r}")
        self.seconds = seconds
        self._end = math.inf if seconds is None else clock.now() + seconds
        self._limits: dict[str, float] = {}
        self._spent: dict[str, float] = {}

    @property
    def remaining(self) -> float:
        return max(0.0, self._end - clock.now())

    @property
    def seconds_left(self) -> float | None:
        """What to pass on as `seconds`."""
        return None if self.seconds is None else self.remaining

    @property
    def expired(self) -> bool:
        event = abandoned.get()
        return (self.seconds is not None and clock.now() >= self._end) or (event is not None and event.is_set())

    def check(self) -> None:
        """Raise `OutOfTime` if the time is up."""
        if self.expired:
            raise OutOfTime(f"no answer within {self.seconds or 0:g} s; allow more seconds")

    def afford(self, seconds: float) -> None:
        """Raise `OutOfTime` before a step that cannot be stopped, if it would end well past the limit."""
        if clock.now() + seconds > self._end + _GRACE_SECONDS:
            raise OutOfTime(f"no answer within {self.seconds or 0:g} s for a code this long; allow more seconds")

    def allowing(self, **limits: float) -> "Budget":
        """Return a budget that ends with this one, and has these amounts to spend and no others."""
        budget = Budget()
        budget.seconds, budget._end, budget._limits = self.seconds, self._end, limits
        return budget

    def limit(self, what: str) -> float:
        return self._limits.get(what, math.inf)

    def fit(self, what: str, amount: float) -> None:
        """Raise `TooLarge` if the amount alone is past its limit."""
        if amount > self._limits.get(what, math.inf):
            raise TooLarge(f"it needs more than {self.limit(what):,.0f} {what.replace('_', ' ')}")

    def spend(self, what: str, amount: float) -> None:
        """Raise `TooLarge` if the amounts so far are past their limit, or `OutOfTime`."""
        self.check()
        total = self._spent[what] = self._spent.get(what, 0) + amount
        self.fit(what, total)

    def __reduce__(self) -> tuple[type, tuple[float | None]]:
        return Budget, (self.seconds_left,)  # another machine has another clock


UNLIMITED = Budget()
