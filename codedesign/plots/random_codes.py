"""The random study, and the chance of repeated constraints."""

from typing import TYPE_CHECKING

from codedesign.analysis.random_study import RandomStudy
from codedesign.analysis.repeats import repeat_probabilities
from codedesign.plots.figures import finish, new_figure
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def plot_study(study: RandomStudy, path: PathLike | None = None, *, force: bool = False) -> "Figure":
    """Draw a `study`: the largest size, mean size and number of codes by distance, and how often constraints repeat.

    It is saved if there is a `path`, ending in .png or .svg. Only `force` replaces a different file.
    """
    from matplotlib import colormaps
    from matplotlib.ticker import MaxNLocator

    if not isinstance(study, RandomStudy):
        raise InvalidInput(f"plot_study takes the result of random_study(), not a {type(study).__name__}")
    figure = new_figure(10, 7.5)
    *panels, repeats = figure.subplots(2, 2).flat
    titles = {"largest": "largest code", "mean_size": "mean size", "codes": "codes found"}
    for axes, (field, title) in zip(panels, titles.items(), strict=True):
        for index, constraints in enumerate(study.trials):
            rows = [row for row in study.rows if row.constraints == constraints]
            colour = colormaps["viridis"](0.9 * index / max(1, len(study.trials) - 1))
            distances, values = [row.distance for row in rows], [getattr(row, field) for row in rows]
            axes.plot(distances, values, "o-", markersize=4, color=colour, label=f"{constraints} constraints")
        axes.set(xlabel="minimum distance", ylabel=title, yscale="log" if study.rows else "linear")
    _draw_repeats(repeats, study)
    for axes in figure.axes:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.suptitle(f"Stable states of random {study.k}-of-{study.size} constraints on {study.length} points")
    return finish(figure, path, force)


def _draw_repeats(axes: "Axes", study: RandomStudy) -> None:
    counts = list(study.trials)
    exact, lower, upper = zip(*(repeat_probabilities(study.length, count, study.size) for count in counts), strict=True)
    repeated, almost = zip(*map(study.repeat_shares, counts), strict=True)
    axes.fill_between(counts, lower, upper, color="C0", alpha=0.25, label="almost-repeat, bounds")
    axes.plot(counts, almost, "o", color="C0", label="almost-repeat, all systems")
    if best := study.best():
        shares = {
            count: sum(study.trials[count]["shared"][trials] >= study.size - 1) / len(trials)
            for count in counts
            if (trials := [trial for constraints, trial in best if constraints == count])
        }
        axes.plot(list(shares), list(shares.values()), "x", color="C3", label=f"almost-repeat, {len(best)} best codes")
    axes.plot(counts, exact, color="C1", label="repeat, exact")
    axes.plot(counts, repeated, "o", color="C1", label="repeat, all systems")
    axes.set(xlabel="constraints", ylabel="probability", ylim=(0, 1.02))
