"""First lines of numbers, above a list of blocks, that are or may be no block."""

from collections import Counter
from itertools import chain, dropwhile

from codedesign.formats.sections import is_regular
from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import Row, commonest
from codedesign.formats.syntax.titles import Stated
from codedesign.support.word_columns import is_counting


def starts_with_counts(source: Source, rows: list[Row], stated: Stated) -> bool:
    """Take a first line that can only count: the blocks below, alone, or one number twice, for points and blocks."""
    first, below = rows[0].cells, rows[1:]
    if len(below) < 2 or set(first) != {str(len(below))} or len(first) > 2 or min(len(row.cells) for row in below) < 2:
        return False
    source.note(f"took line {rows[0].line} as the number of blocks")
    stated.update({"points": len(below)} if len(first) == 2 else {})
    return True


def uses_in(blocks: list[list[int]]) -> Counter[str]:
    return Counter(map(str, chain.from_iterable(blocks)))


def are_sorted(blocks: list[list[int]]) -> bool:
    return all(block == sorted(block) for block in blocks)


def may_be_parameters(first: list[int], rest: list[list[int]]) -> bool:
    """Say whether a line, such as `7 3 1`, is unlike the blocks below and has their numbers."""
    if len(rest) < 2 or len(first) > 6:
        return False
    sizes, points = set(map(len, rest)), set(chain.from_iterable(rest))
    totals = {len(rest), len(points), max(points)}
    besides_count = Counter(first) - Counter([len(rest)])
    counts_both = len(rest) in first and any(n >= len(points) or 2 * n == sum(map(len, rest)) for n in besides_count)
    starts_alike = first[0] in totals and set(first[1:2]) <= totals | sizes and 0 not in first[:2]
    if first != sorted(set(first)) and are_sorted(rest):
        names_sizes = not totals.isdisjoint(first) and sizes <= set(first) and len(rest) > 3
        if counts_both or starts_alike or names_sizes:
            return True
    if 0 in first[:2]:
        return False
    if len(first) == 1:  # alone, or with one or two more below it
        others = list(dropwhile(lambda block: len(block) == 1, rest))
        is_column = len(rest) - len(others) < 3 and min(map(len, others), default=0) > 1 and first[0] >= len(points) - 3
        return 1 not in sizes or is_column
    if (
        len(sizes) == 1
        and len(first) not in sizes
        and (starts_alike or (len(first) == 2 and max(first) >= max(points)))
    ):
        return True
    heads_shifts = len(first) == 3 and sizes == {first[0]} and first[1] == len(rest) and first[2] > max(points)
    return heads_shifts or (counts_both and (len(first) == 2 or len(first) != commonest(map(len, rest))))


def may_number_columns(row: Row, first: list[int], rest: list[list[int]]) -> bool:
    """Say whether a table's first line counts its columns, and the rest is a better design without it."""
    if len(rest) < 2 or not row.delimiter or not is_counting(row.cells) or len(first) < max(map(len, rest)):
        return False
    uses = uses_in(rest)
    is_better = is_regular(uses) and max(uses.values()) > 1 and not is_regular(uses_in([first, *rest]))
    is_only_repeat = first in rest and len(set(map(tuple, rest))) == len(rest)
    return is_better or is_only_repeat or (first[0] == 0 and "0" not in uses)
