"""One table or figure of a paper, recomputed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from codedesign.papers.comparison import Comparison
from codedesign.papers.errata import Erratum
from codedesign.plots.figures import render

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SEED = 1991


class Table(NamedTuple):
    """A row is its name, followed by a `Comparison` for each further heading. A list of single values has none."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def errata_under(self, index: int) -> list[Erratum]:
        """Return the errata to explain under a row: its own, but for those that the next row shares."""
        own, following = (
            [cell.erratum for row in self.rows[at : at + 1] for cell in row[1:]] for at in (index, index + 1)
        )
        return [erratum for erratum in dict.fromkeys(own) if erratum and erratum not in following]


@dataclass
class Exhibit:
    """`label` is the place in the paper. The methods that add content return the exhibit, so that they chain."""

    label: str
    title: str
    note: str = ""
    tables: list[Table] = field(default_factory=list)
    pictures: list[bytes] = field(default_factory=list)

    def table(self, headings: Sequence[str], rows: Iterable[tuple[Any, Sequence[Any], Sequence[Any]]]) -> "Exhibit":
        """Add a table whose rows are each a name, the printed values and the computed ones."""
        compared = [(name, *(Comparison(*pair) for pair in zip(*values, strict=True))) for name, *values in rows]
        self.tables.append(Table(headings, compared))
        return self

    def values(self, *rows: tuple[str, Any, Any]) -> "Exhibit":
        """Add single values, each as a name, the printed value and the computed one. True is a printed statement."""
        self.tables.append(Table((), [(name, Comparison(printed, computed)) for name, printed, computed in rows]))
        return self

    def picture(self, drawing: "Figure | str") -> "Exhibit":
        self.pictures.append(drawing.encode() if isinstance(drawing, str) else render(drawing, "svg"))
        return self

    def comparisons(self) -> Iterator[tuple[str, Comparison]]:
        """Yield every comparison with its row and column."""
        for headings, rows in self.tables:
            for name, *cells in rows:
                for column, cell in enumerate(cells, 1):
                    yield f"{headings[0]} {name}, {headings[column]}" if headings else name, cell

    def __repr__(self) -> str:
        return f"<Exhibit {self.label}: {self.title}>"
