"""The clique memory's error against its load or its size."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from codedesign.plots.figures import finish, new_figure
from codedesign.simulation.clique_trials import RecallRates
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from codedesign.simulation.intervals import Rate


def plot_recall(results: Iterable[RecallRates], path: PathLike | None = None, *, force: bool = False) -> "Figure":
    """Draw `results` of `simulate_recall` against the stored messages or, if those vary less, the size of a cluster.

    It is saved if there is a `path`, ending in .png or .svg. Only `force` replaces a different file.
    """
    results = list(results) if isinstance(results, Iterable) else [results]
    if not results or not all(isinstance(result, RecallRates) for result in results):
        raise InvalidInput("give one or more results of simulate_recall to plot")
    by_size = len({result.size for result in results}) > len({result.messages for result in results})
    curves = defaultdict(list)
    for result in sorted(results, key=lambda result: (result.clusters, result.size, result.messages)):
        fixed = f", {result.messages:,} messages" if by_size else f" of {result.size:,}"
        rounds = "1 round" if result.iterations == 1 else f"{result.iterations} rounds"
        curves[f"{result.clusters} clusters{fixed}, {rounds}"].append(result)

    figure = new_figure(10, 4.4)
    of_messages, of_clusters = figure.subplots(1, 2, sharex=True, sharey=True)
    for index, (label, curve) in enumerate(curves.items()):
        places, colour = np.array([result.size if by_size else result.messages for result in curve]), f"C{index}"
        _draw_rates(of_messages, places, [result.error for result in curve], colour, label)
        _draw_rates(of_clusters, places, [result.cluster_error for result in curve], colour, None)
        of_clusters.plot(places, [result.one_round_estimate or np.nan for result in curve], "--", color=colour)
    for style, label in (("o-", "simulated, 95% interval"), ("v", "no error seen: upper limit")):
        of_clusters.plot([], [], style, color="grey", label=label)
    if any(result.one_round_estimate for result in results):
        of_clusters.plot([], [], "--", color="grey", label="closed form for one round")
    for axes, title in ((of_messages, "Messages not recalled"), (of_clusters, "Clusters wrong or undecided")):
        axes.set(title=title, xlabel="fanals a cluster" if by_size else "stored messages", yscale="log")
        axes.locator_params("x", nbins=6)
    of_messages.set(ylabel="share", ylim=(0.1 / max(result.cluster_error.trials for result in results), 1.5))
    return finish(figure, path, force)


def _draw_rates(axes: "Axes", places: np.ndarray, rates: list["Rate"], colour: str, label: str | None) -> None:
    value, low, high = np.array([(rate.value, rate.low, rate.high) for rate in rates]).T
    seen = value > 0
    bars = np.array([value - low, high - value])[:, seen]
    axes.errorbar(places[seen], value[seen], bars, fmt="o-", color=colour, label=label, markersize=4, capsize=2)
    axes.plot(places[~seen], high[~seen], "v", color=colour)
