"""The codeword with the greatest or the least value of a linear objective."""

import math
import numbers
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from codedesign.codes.code import ConstraintCode, Objective, require_code
from codedesign.support import html
from codedesign.support.arguments import integer, real
from codedesign.support.arrays import plain_array
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Budget
from codedesign_solvers.optimum import FINDERS, MAX_TOTAL_GAIN, OPTIMISERS, maximum, real_maximum


@dataclass(frozen=True, eq=False, repr=False)
class Optimum:
    """The best `word` that was found and its `value`, and a `bound` that no codeword's value passes.

    `exact` says that the question is settled: the word is the best and the bound is its value, or the code is empty
    and all three are None. It is false only if time ran out or a named method gave up, and then the word and its value
    are None if none was found.
    `method` is what proved the bound, `sense` is "max" or "min", and `shape` is the code's.
    """

    value: int | float | None
    word: np.ndarray | None
    exact: bool
    bound: int | float | None
    method: str
    sense: Literal["min", "max"]
    shape: tuple[int, ...]

    @property
    def empty(self) -> bool:
        """Whether the code is proved to have no words."""
        return self.bound is None

    def __str__(self) -> str:
        if self.exact:
            return "none (the code has no words)" if self.empty else str(self.value)
        if self.value is None:
            return f"{'at most' if self.sense == 'max' else 'at least'} {self.bound} (no word was found)"
        low, high = (self.value, self.bound) if self.sense == "max" else (self.bound, self.value)
        return f"from {low} to {high}"

    def __repr__(self) -> str:
        return f"<Optimum: {self.sense}imum {self}, by {self.method}>"

    def _repr_html_(self) -> str:
        return html.card(repr(self)[1:-1], None if self.word is None else html.word_picture(self.word, self.shape))


def maximize(
    code: ConstraintCode | str, objective: Any = None, seconds: float | None = None, *, method: str = "auto"
) -> Optimum:
    """Return a word of `code` with the greatest total of `objective` over its ones, proved unless `seconds` run out.

    The objective has a number for each point: a list, an array in the code's shape, or a dict that leaves out zeros.
    By default it is the code's own, and otherwise 1 a point. Whole numbers give an exact answer, and others one to
    about ten digits. `method` runs one engine alone: branching, cliques, parities, sat, diagram, listing or sorting;
    or local or neighbourhoods, which only find words.

    >>> import codedesign as cd
    >>> maximize(cd.hypercube_code(5, k=(0, 2))).value
    10
    >>> maximize(cd.ConstraintCode(3, [({0: 5, 1: 4, 2: 3}, (0, 8))]), [6, 5, 3]).word.tolist()
    [1, 0, 1]
    """
    return _optimum("max", require_code(code), objective, Budget(seconds), method)


def minimize(
    code: ConstraintCode | str, objective: Any = None, seconds: float | None = None, *, method: str = "auto"
) -> Optimum:
    """Return a word of `code` with the least total. `objective`, `seconds` and `method` are as in `maximize`.

    >>> import codedesign as cd
    >>> minimize(cd.array_code((3, 5), k=(1, None)))
    <Optimum: minimum 5, by branching>
    """
    return _optimum("min", require_code(code), objective, Budget(seconds), method)


def _optimum(
    sense: Literal["min", "max"], code: ConstraintCode, objective: Any, budget: Budget, method: str
) -> Optimum:
    if OPTIMISERS.checked(method) in FINDERS and budget.seconds is None:
        raise InvalidInput(f'the method "{method}" proves nothing and so may never end; give it seconds')
    values, constant = _checked_objective(code, objective)
    sign, whole = 1 if sense == "max" else -1, all(isinstance(value, int) for value in values)
    if whole:
        unit = math.gcd(*values) or 1
        if sum(map(abs, values)) > MAX_TOTAL_GAIN * unit:
            raise TooLarge(
                "the sizes of the objective's integers add up to more than 2**52; as floats they are rounded"
            )
        found = maximum(code.system, np.array([sign * value // unit for value in values], np.int64), budget, method)
    else:
        unit, found = 1, real_maximum(code.system, sign * np.array(values, float), budget, method)
    value = None
    if found.word is not None:
        if not code.contains(found.word)[0]:
            raise AssertionError("the best word is not a codeword; please report this code")
        value = constant + (sum if whole else math.fsum)(values[point] for point in np.flatnonzero(found.word).tolist())
    bound = value if found.exact or found.bound is None else constant + sign * unit * found.bound
    return Optimum(value, found.word, found.exact, bound, found.method, sense, code.shape)


def _checked_objective(code: ConstraintCode, objective: Any) -> tuple[list[Any], Any]:
    """Return a Python int or float for each point, and the constant."""
    objective, constant = code.objective if objective is None else objective, 0
    if objective is None:
        return [1] * code.length, 0
    if isinstance(objective, Objective):
        objective, constant = objective.values, objective.constant
    if isinstance(objective, Mapping):
        given = {integer("a point of the objective", p, 0, code.length - 1): value for p, value in objective.items()}
        objective = [given.get(point, 0) for point in range(code.length)]
    array = np.array(plain_array(objective), object)
    if array.shape not in ((code.length,), code.shape):
        raise InvalidInput(
            f"objective must have a number for each of {code.length} points, not {reprlib.repr(objective)}"
        )
    values = [
        int(value) if isinstance(value, numbers.Integral | np.bool_) else real("a value of the objective", value)
        for value in array.ravel().tolist()
    ]
    if any(isinstance(value, float) for value in values) and max(map(abs, values)) > 1e300:
        raise TooLarge("the objective has a value beyond 1e300 in size, so its totals could overflow")
    return values, constant
