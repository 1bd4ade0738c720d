"""Chapter 3: randomly placed constraints."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal

import numpy as np

import codedesign as cd
from codedesign.papers.comparison import Corrected, Finding, Sampled
from codedesign.papers.errata import Erratum
from codedesign.papers.exhibit import SEED, Exhibit

_NINE_CONSTRAINTS = [
    *([1, 4, 11, 14], [1, 7, 14, 16], [1, 6, 7, 14], [2, 3, 5, 15], [1, 2, 15, 16]),
    *([3, 7, 8, 13], [2, 3, 5, 15], [3, 6, 10, 12], [1, 7, 9, 16]),
]


def exhibits(quick: bool) -> Iterator[Exhibit]:
    code = cd.ConstraintCode(16, [(np.array(nodes) - 1, 2) for nodes in _NINE_CONSTRAINTS])
    states = cd.stable_states(code)
    yield Exhibit("Table 3.1", "Nine random constraints").values(
        ("stable states", 166, len(states)),
        ("their distance", 2, cd.minimum_distance(states).value),
        ("words that meet the constraints", Corrected(166, 60, Erratum.STABLE_STATES), len(cd.codewords(code))),
    )
    studies = [cd.random_study(seed=SEED + repeat) for repeat in range(20 if quick else 100)]
    yield _study(studies)
    yield _trends(studies[0])
    yield _repeats(studies)


def _spread(studies: list[cd.RandomStudy], measure: Callable[[cd.RandomStudy], float]) -> Sampled:
    values = [measure(study) for study in studies]
    return Sampled(float(np.mean(values)), min(values), max(values))


def _mean_size(study: cd.RandomStudy, constraints: int) -> float:
    return next(row.mean_size for row in study.rows if (row.constraints, row.distance) == (constraints, 2))


def _study(studies: list[cd.RandomStudy]) -> Exhibit:
    def largest(distance: int) -> Sampled:
        return _spread(studies, lambda study: max(row.largest for row in study.rows if row.distance == distance))

    capped = sum(all(row.distance <= 4 for row in study.rows if row.constraints <= 8) for study in studies)
    exhibit = Exhibit(
        "Figures 3.1, 3.2, 3.3 and 3.4",
        "The random study",
        f"The whole study of 24,000 systems was run {len(studies)} times. The picture shows the first run, and the "
        "table the mean and range over all runs. The figure's 100 good codes are not specified; here they are the "
        "largest of each distance and number of constraints.",
    )
    return exhibit.picture(cd.plot_study(studies[0])).values(
        ("mean size at distance 2, 7 constraints", Decimal("95.6"), _spread(studies, lambda s: _mean_size(s, 7))),
        ("mean size at distance 2, 14 constraints", Decimal("31.6"), _spread(studies, lambda s: _mean_size(s, 14))),
        ("largest code of distance 2", 270, largest(2)),
        ("largest code of distance 4", 28, largest(4)),
        (
            "7 or 8 constraints gave no distance over 4",
            True,
            Finding(capped > 0, f"in {capped} of {len(studies)} runs", "in at least one run"),
        ),
    )


def _trends(study: cd.RandomStudy) -> Exhibit:
    few, many = (study.trials[count][study.trials[count]["size"] > 1] for count in (7, 14))
    sizes, distances = ((few[name].mean(), many[name].mean()) for name in ("size", "distance"))
    wide = cd.random_study(size=6, seed=SEED).rows
    share = sum(row.codes for row in wide if row.distance == 2) / sum(row.codes for row in wide)
    return Exhibit("Table 3.2", "Few constraints against many", "Here 7 against 14.").values(
        ("few give larger codes", True, _falls(*sizes)),
        ("many give greater distances", True, _falls(*reversed(distances))),
        ("many give more codes", True, _falls(len(many), len(few))),
        (
            "constraints of size 6 almost always give distance 2",
            True,
            Finding(share > 0.8, f"{share:.0%} of codes", "over 80%"),
        ),
    )


def _falls(first: float, second: float) -> Finding:
    return Finding(bool(first > second), f"{first:.4g} against {second:.4g}", "by any margin")


def _repeats(studies: list[cd.RandomStudy]) -> Exhibit:
    chances = cd.repeat_probabilities(16, 10, 4)
    subsets = math.comb(16, 4)
    multisets = math.comb(subsets + 9, 10) * math.factorial(10)
    printed_low = math.prod(subsets - 49 * j for j in range(10)) / multisets
    printed_high = math.prod(subsets - 49 * j + 4 * math.comb(j, 2) for j in range(10)) / multisets

    def share_of_best(study: cd.RandomStudy) -> float:
        return float(np.mean([study.trials[count]["shared"][trial] == 4 for count, trial in study.best(100)]))

    def corrected(printed: object, right: str) -> Corrected:
        return Corrected(printed, Decimal(right), Erratum.MULTISETS)

    repeat = corrected(Decimal("0.0482"), "0.0245")
    clear = _spread(studies, lambda study: 1 - study.repeat_shares(10)[1])
    within = 1 - chances.almost_repeat_upper <= clear.value <= 1 - chances.almost_repeat_lower
    return Exhibit("Equation 3.3", "Repeats among 10 constraints").values(
        ("chance of a repeat", repeat, chances.repeat),
        ("the same, simulated", repeat, _spread(studies, lambda study: study.repeat_shares(10)[0])),
        ("chance of no almost-repeat, at least", corrected(printed_low, "0.264"), 1 - chances.almost_repeat_upper),
        ("chance of no almost-repeat, at most", corrected(printed_high, "0.363"), 1 - chances.almost_repeat_lower),
        ("the simulated chance lies between the bounds", True, Finding(within, str(clear))),
        ("share of repeats among 100 good codes", Decimal("0.03"), _spread(studies, share_of_best)),
    )
