"""A user's own channel."""

import inspect
import reprlib
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.levels import checked_levels
from codedesign.coding.received import checked_readings, finite_rows
from codedesign.simulation.decoders import one_at_a_time, stated_settings
from codedesign.support.errors import InvalidInput


class UserChannel:
    """Calls a function, with the noise level if it `is_swept`, and checks what it returns."""

    name = "noise"

    def __init__(self, code: ConstraintCode | Codebook, function: Any, is_swept: bool, levels: Any) -> None:
        if not callable(function) or isinstance(function, type):
            raise InvalidInput(f"channel must be a function of words and a generator, not {reprlib.repr(function)}")
        self._code, self._function, self._is_swept, self._levels = code, function, is_swept, levels
        self.label = getattr(function, "__name__", type(function).__name__)
        arguments = ("words", "random", "noise")[: 2 + is_swept]
        try:
            inspect.signature(function).bind(*arguments)
        except TypeError:
            raise InvalidInput(
                f"the channel is called as {self.label}({', '.join(arguments)}); it gets noise just if that is given"
            ) from None
        except ValueError:  # compiled functions may not show their parameters
            pass
        self.has_settings = hasattr(function, "settings")
        self.settings = {"function": self.label, **stated_settings(function, self.label)}
        if levels is not None:
            checked_levels(levels, code.length)
            self.settings["levels"] = [np.asarray(level, float).tolist() for level in levels]

    def transmit(self, words: np.ndarray, level: float, random: np.random.Generator) -> np.ndarray:
        with one_at_a_time:
            out = self._function(words.astype(np.int64), random, *[level] * self._is_swept)  # uint8 would wrap at -1
            try:
                values = finite_rows(
                    np.atleast_2d(checked_readings(out, self._code, self._are_bits(out), self._levels))
                )
            except InvalidInput as error:
                raise InvalidInput(f"the channel {self.label} must return what a decoder takes, but {error}") from None
            if len(values) != len(words):
                raise InvalidInput(f"{self.label} was given {len(words):,} words, and returned {len(values):,}")
            return values.copy()  # the function may use its array again

    def _are_bits(self, out: Any) -> bool | None:
        """Whole numbers are bits only if all of them are, since one row of many may well lack a -1."""
        if self._levels is None and isinstance(out, np.ndarray) and out.dtype.kind == "i":
            return bool(((out == 0) | (out == 1)).all())
        return None
