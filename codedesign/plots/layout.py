"""How a decoder's width grows with its side."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from codedesign.layout.die import Die
from codedesign.layout.formulas import Style, family_size
from codedesign.plots.figures import finish, new_figure
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_layout(
    family: str,
    degrees: Iterable[int] | int,
    path: PathLike | None = None,
    *,
    die: Die | None = None,
    case: str = "worst",
    bus: str = "full",
    processor: int = 1,
    force: bool = False,
) -> "Figure":
    """Draw width against side for a `family`, and ring the largest layout that fits on the `die`.

    There is a curve for each of the `degrees`: dimensions of a "hypercube", or classes of a "net". `case`, `bus` and
    `processor` are as for `estimate_layout`.

    It is saved if there is a `path`, ending in .png or .svg. Only `force` replaces a different file.
    """
    import numpy as np
    from matplotlib.ticker import LogLocator

    if not isinstance(die, Die | None):
        raise InvalidInput(f"die must be a Die, such as Die(width=10), not a {type(die).__name__}")
    die, style = die or Die(), Style(case, bus, processor)
    limit = max(*die.wires, 1)
    figure = new_figure()
    axes = figure.subplots()
    for degree in degrees if isinstance(degrees, Iterable) else [degrees]:
        largest = die.largest(family, degree, case=case, bus=bus, processor=processor)
        first = max(2, degree) if family == "net" else 2
        last = 2 * ((largest and largest.side) or first)
        sides = sorted({round(side) for side in np.geomspace(first, last, 100)})
        widths = [float(family_size(family, degree, side, style)[0]) for side in sides]
        (curve,) = axes.loglog(sides, widths, ".-", markersize=4, label=f"{degree}")
        if largest and largest.side:
            axes.plot(largest.side, largest.width, "o", markersize=9, fillstyle="none", color=curve.get_color())
    axes.axhline(limit, color="grey", linestyle="--", label=f"the die: {limit:,} wires")
    axes.xaxis.set(major_locator=LogLocator(2), major_formatter="{x:.0f}", minor_formatter="")
    axes.set(xlabel="side" if family == "hypercube" else "order", ylabel="width in wires")
    axes.set_title(
        f"{family.capitalize()}s by {'classes' if family == 'net' else 'dimensions'}: {case} case, {bus} bus"
    )
    return finish(figure, path, force)
