"""The rate bounds against the side."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from codedesign.codes.rate_bounds import rate_bounds
from codedesign.codes.sums import K
from codedesign.plots.figures import finish, new_figure
from codedesign.support.storage import PathLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_rate_bounds(
    sides: Iterable[int], path: PathLike | None = None, *, dims: int = 2, k: K | None = None, force: bool = False
) -> "Figure":
    """Draw each bound that `rate_bounds` gives for `dims` and `k`, against the `sides`.

    It is saved if there is a `path`, ending in .png or .svg. Only `force` replaces a different file.
    """
    sides = list(sides) if isinstance(sides, Iterable) else [sides]
    bounds = [rate_bounds(side, dims, k) for side in sides]
    curves = [
        ("simple_upper", "C0--", "simple upper bound"),
        ("upper", "C0.-", "upper bound: rows alone" if dims == 2 else "exact rate"),
        *([("lower", "C1.-", "Knutson's lower bound")] if dims == 2 else []),
        ("simple_lower", "C1--", "simple lower bound"),
        ("outer_product", "C7:", "arbitrary stored words"),
    ]
    figure = new_figure()
    axes = figure.subplots()
    for field, style, label in curves:
        axes.plot(sides, [getattr(bound, field) for bound in bounds], style, label=label)
    axes.set(xlabel="side N", ylabel="rate", ylim=(0, 1))
    axes.set_title(f"Rate of {'N × N arrays' if dims == 2 else 'one constraint'}, k = {'⌊N/2⌋' if k is None else k}")
    return finish(figure, path, force)
