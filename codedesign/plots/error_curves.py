"""Error rates against noise, with their intervals and the curves to compare them with."""

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from codedesign.analysis.classes import distance_distribution
from codedesign.plots.figures import finish, new_figure, plain_text
from codedesign.simulation import closed_forms
from codedesign.simulation.channels import GAUSSIAN, sigma_for
from codedesign.simulation.results import MEASURES, ErrorPoint, Simulation
from codedesign.support.arguments import choice
from codedesign.support.errors import InvalidInput, OutOfTime, TooLarge
from codedesign.support.storage import PathLike

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_AXES = {
    "sigma": "Noise σ",
    "ebn0": "Eb/N0 (dB)",
    "bsc": "Probability of a flip",
    "z": "Probability that a 1 turns into 0",
    "erasure": "Probability of an erasure",
    "one_to_zero": "Probability that a 1 turns into 0",
    "noise": "Noise",
}
_MEASURES = dict(zip(MEASURES, ("Word error rate", "Code-bit error rate", "Message-bit error rate"), strict=True))
_MARKERS = "osD^P<>X"
_BOUND_SECONDS = 5


def plot_error_curves(
    simulations: Simulation | Sequence[Simulation],
    path: PathLike | None = None,
    *,
    measure: str = "word",
    axis: str | None = None,
    references: bool = True,
    force: bool = False,
) -> "Figure":
    """Draw a curve with its interval band for each decoder and class of one or more `simulations`.

    `measure` is "word", "bit" or "message_bit". Gaussian noise may be drawn on the `axis` "sigma" or "ebn0".
    `references` adds the union bound, no coding and Hamming's (15, 11) code, where each applies.

    It is saved if there is a `path`, ending in .png or .svg. Only `force` replaces a different file.
    """
    several = list(simulations) if isinstance(simulations, Sequence) else [simulations]
    if not several or not all(isinstance(each, Simulation) for each in several):
        raise InvalidInput("give the result of simulate, or a list of them")
    measure, axis = choice("measure", measure, MEASURES), choice("axis", axis or several[0].channel, _AXES)
    curves = [curve for each in several for curve in _curves(each, measure, axis, named=len(several) > 1)]
    figure = new_figure(8.5, 4.8)
    axes = figure.subplots()
    for number, (label, points) in enumerate(curves):
        _draw_curve(axes, label, [_position(p, axis) for p in points], [getattr(p, measure) for p in points], number)
    rates = [getattr(point, measure) for _, points in curves for point in points]
    if any(not rate.errors for rate in rates):
        axes.plot([], [], "v", color="0.3", fillstyle="none", label="no errors: upper limit")
    left, right = axes.dataLim.intervalx
    wide = axis not in GAUSSIAN and 0 < 10 * left <= right
    axes.set(xscale="log" if wide else "linear", yscale="log")
    if references and axis not in ("one_to_zero", "noise"):
        positions = (np.geomspace if wide else np.linspace)(left if left < right else 0.9 * left, right, 200)
        for label, values, style in _references(several, measure, axis, positions):
            axes.plot(positions, np.where(values > 0, values, np.nan), label=label, linewidth=1, zorder=1, **style)
    axes.set_ylim(min(rate.value or rate.high for rate in rates) / 4, 1.2)
    axes.set(xlabel=_AXES[axis], ylabel=_MEASURES[measure])
    title = f"{several[0].name}: " if len(several) == 1 else ""
    axes.set_title(plain_text(f"{title}error rates with {100 * several[0].confidence:g}% intervals"), loc="left")
    figure.legend(loc="outside right upper", fontsize="small", frameon=False, ncols=1 + len(curves) // 24)
    if notes := dict.fromkeys(note for each in several for note in each.notes):
        figure.supxlabel(plain_text("\n".join(notes)), x=0.01, ha="left", fontsize="small")
    return finish(figure, path, force)


def _position(point: ErrorPoint, axis: str) -> Any:
    return getattr(point, axis) if axis in GAUSSIAN else point.noise


def _curves(simulation: Simulation, measure: str, axis: str, named: bool) -> Iterator[tuple[str, list[ErrorPoint]]]:
    if (axis not in GAUSSIAN and axis != simulation.channel) or any(_position(p, axis) is None for p in simulation):
        raise InvalidInput(f"the results for {simulation.name} have no {axis}; simulate with {axis} to draw against it")
    if not any(getattr(point, measure) for point in simulation):
        raise InvalidInput(f"{simulation.name} was not encoded, so it has no message bits; draw word or bit errors")
    for word_class, decoder in itertools.product(dict.fromkeys(p.word_class for p in simulation), simulation.decoders):
        parts = [simulation.name] * named + [decoder] + [f"class {word_class}"] * (word_class is not None)
        if points := [point for point in simulation.curve(decoder, word_class) if getattr(point, measure)]:
            yield plain_text(", ".join(parts)), sorted(points, key=lambda point: _position(point, axis))


def _draw_curve(axes: "Axes", label: str, positions: list[float], rates: list[Any], number: int) -> None:
    x, (value, low, high) = np.array(positions), np.array([(r.value, r.low, r.high) for r in rates]).T
    seen, colour = value > 0, f"C{number}"
    # Hollow markers of several shapes stay visible where curves coincide, as good decoders' do.
    style: dict[str, Any] = {"color": colour, "fillstyle": "none", "linewidth": 1.2}
    axes.plot(x, np.where(seen, value, np.nan), marker=_MARKERS[number % len(_MARKERS)], label=label, **style)
    axes.fill_between(x, low, high, where=seen.tolist(), color=colour, alpha=0.18, linewidth=0)
    axes.vlines(x[seen], low[seen], high[seen], color=colour, alpha=0.5, linewidth=1)
    axes.plot(x[~seen], high[~seen], "v", **style)


def _references(
    simulations: list[Simulation], measure: str, axis: str, positions: np.ndarray
) -> Iterator[tuple[str, np.ndarray, dict[str, Any]]]:
    channel, field = "sigma" if axis in GAUSSIAN else axis, "word" if measure == "word" else "bit"

    def levels(rate: Any) -> np.ndarray:
        return np.array([sigma_for(ebn0, rate) for ebn0 in positions]) if axis == "ebn0" else positions

    def reference(label: str, rates: closed_forms.ErrorRates, colour: str, dashes: str) -> Any:
        return label, getattr(rates, field), {"color": colour, "linestyle": dashes}

    first = simulations[0]
    if len(simulations) == 1 and measure != "message_bit":
        try:
            distribution = distance_distribution(first.code, seconds=_BOUND_SECONDS)
            bound = closed_forms.distribution_bound(distribution, channel, levels(first.rate))
            yield reference("union bound", bound, "black", "--")
        except (TooLarge, OutOfTime):
            yield "(union bound out of reach)", np.zeros(len(positions)), {"linestyle": "none"}
    bits = int(first.rate * first.code.length + 1e-9) if first.rate and len(simulations) == 1 else 1
    label = f"uncoded, {bits:,} bit{'s' * (bits > 1)} a word" if measure == "word" else "uncoded"
    yield reference(label, closed_forms.uncoded_rates(channel, levels(1), bits), "0.45", ":")
    if channel in ("sigma", "bsc"):
        flips = closed_forms.uncoded_rates(channel, levels(closed_forms.HAMMING_RATE), 1).bit
        yield reference("Hamming (15, 11), hard", closed_forms.hamming_rates(flips), "0.45", "-.")
    if channel != "bsc":
        distribution = distance_distribution(closed_forms.hamming_code())
        bound = closed_forms.distribution_bound(distribution, channel, levels(closed_forms.HAMMING_RATE))
        yield reference("Hamming (15, 11), ML bound", bound, "0.65", "-")
