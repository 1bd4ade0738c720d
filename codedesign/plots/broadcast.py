"""The cost of broadcast protocols, and the error exponents behind the two-phase one."""

import contextlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from codedesign.plots.figures import finish, new_figure
from codedesign.simulation.broadcast.exponents import expurgated_exponent, random_coding_exponent
from codedesign.simulation.broadcast.group_code import AnyCode, as_group_code
from codedesign.simulation.broadcast.links import MAX_GROUP
from codedesign.simulation.broadcast.planner import plan_broadcast, plan_repetition
from codedesign.simulation.broadcast.protocols import MAX_SENDERS
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike
from codedesign_solvers.core import progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_POINTS_ON_A_CURVE = 10


def plot_transmissions(
    epsilon: float,
    target: float,
    path: PathLike | None = None,
    *,
    senders: int = 1 << 20,
    code: AnyCode | None = None,
    max_group: int = MAX_GROUP,
    force: bool = False,
) -> "Figure":
    """Draw the planned transmissions a node against N, from 4 up to `senders`, for repetition and for two phases.

    `epsilon`, `target`, `code` and `max_group` are as for `plan_broadcast`.

    It is saved if there is a `path`, ending in .png or .svg. Only `force` replaces a different file.
    """
    senders, group_code = integer("senders", senders, 1, MAX_SENDERS), as_group_code(code)
    sizes = sorted({min(senders, round(size)) for size in np.geomspace(4, float(senders), _POINTS_ON_A_CURVE)})
    plain, linear, designed = {}, {}, {}
    with progress("Planning", len(sizes)) as advance:
        for size in reversed(sizes):  # a target that cannot be met shows at the largest
            plain[size] = plan_repetition(size, epsilon, target).transmissions
            linear[size] = plan_broadcast(size, epsilon, target, max_group=max_group).transmissions
            if group_code:
                with contextlib.suppress(InvalidInput):  # too few senders to help: the curve starts later
                    designed[size] = plan_broadcast(size, epsilon, target, code=group_code).transmissions
            advance(1)
    figure = new_figure()
    axes = figure.subplots()
    labels = "plain repetition", "two phases, random linear codes", "two phases, the given code"
    for label, costs in zip(labels, (plain, linear, designed), strict=True):
        if costs:
            axes.plot(list(costs), list(costs.values()), "o-", markersize=4, label=label)
    axes.set_xscale("log", base=2)
    axes.set(xlabel="senders N", ylabel="transmissions a node", ylim=(0, None))
    axes.set_title(f"Error at most {target:g} on links with ε = {epsilon:g}")
    return finish(figure, path, force)


def plot_exponents(epsilons: Iterable[float] | float, path: PathLike | None = None, *, force: bool = False) -> "Figure":
    """Draw both error exponents against the rate R, for each of the `epsilons`.

    Groups of W·log₂N work above the lines E = R/W.

    It is saved if there is a `path`, ending in .png or .svg. Only `force` replaces a different file.
    """
    figure = new_figure()
    axes = figure.subplots()
    rates = np.linspace(0, 1, 201)
    for index, epsilon in enumerate(epsilons if isinstance(epsilons, Iterable) else [epsilons]):
        random = np.array([random_coding_exponent(rate, epsilon) for rate in rates])
        expurgated = np.array([expurgated_exponent(rate, epsilon) for rate in rates])
        axes.plot(rates, random, color=f"C{index}", label=f"random coding, ε = {epsilon:g}")
        better = np.where(expurgated >= random, expurgated, np.nan)
        axes.plot(rates, better, "--", color=f"C{index}", label=f"expurgated, ε = {epsilon:g}")
    top = axes.get_ylim()[1]
    for width in (0.5, 1, 2):
        end = 0.8 * min(1, top * width)
        axes.plot([0, end], [0, end / width], ":", color="grey")
        axes.annotate(f" W = {width:g}", (end, end / width), color="grey", va="top")
    axes.set(xlabel="rate R", ylabel="error exponent E(R), bits", xlim=(0, 1), ylim=(0, top))
    return finish(figure, path, force)
