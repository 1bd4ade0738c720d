"""Section 4.3: the gain's schedule, and decoding on the 2 × 2, 4 × 4 and 6 × 6 codes."""

import math
from collections.abc import Iterator
from decimal import Decimal

import codedesign as cd
from codedesign.papers.comparison import Corrected, Finding, Quoted, Sampled
from codedesign.papers.erlanson.curves import SIGMAS, close, draw, errors, fewer, run, unbeaten
from codedesign.papers.errata import Erratum
from codedesign.papers.exhibit import SEED, Exhibit
from codedesign.plots.figures import finish, new_figure

_GAINGAINS = (1.0, 1.01, 1.02, 1.03, 1.04, 1.05, 1.07, 1.1)


def exhibits(quick: bool) -> Iterator[Exhibit]:
    scale = 1 if quick else 20
    yield _minimum_change(9000 * scale)
    yield _best_gaingains(20_000 * scale)
    yield from _two_by_two(20_000 * scale)
    yield from _four_by_four(9000 * scale)
    yield from _six_by_six(1000 * scale)


def _minimum_change(words: int) -> Exhibit:
    code = cd.hypercube_code(4)
    networks = {f"{g}": cd.HopfieldDecoder(code, gaingain=g, stop="minimum-change") for g in _GAINGAINS}
    result = run(code, networks, words, sigma=[0.6])
    figure = new_figure(9, 3.8)
    accuracy, speed = figure.subplots(1, 2)
    accuracy.semilogy(_GAINGAINS, [point.word.value for point in result], "o-")
    accuracy.set(xlabel="gaingain", ylabel="word error rate")
    speed.plot(_GAINGAINS, [point.mean_steps for point in result], "o-")
    speed.set(xlabel="gaingain", ylabel="mean steps", ylim=(0, None))
    slow, tuned = errors(result, "1.01"), errors(result, "1.04")
    steps = {point.decoder: point.mean_steps or 0 for point in result}
    hasty = Finding(
        steps["1.02"] < steps["1.04"] and errors(result, "1.02") > 5 * tuned,
        f"{steps['1.02']:.0f} steps and {errors(result, '1.02'):,} errors, against {steps['1.04']:.0f} and {tuned:,}",
        "fewer steps, and over 5 times the errors",
    )
    early = Finding(slow > 5 * tuned, f"{slow:,} errors at 1.01, against {tuned:,} at 1.04", "over 5 times the errors")
    slowest = sorted(steps, key=steps.__getitem__, reverse=True)[:2]
    note = (
        "At σ = 0.6, stopping once no neuron moves by the default 10⁻³. The thesis gives neither its time step, its "
        "tolerance nor the gaingains that it tried, on which the very quickest depends."
    )
    return (
        Exhibit("Figures 4.3 and 4.4", "Gaingain on the 4 × 4 code", note)
        .picture(finish(figure))
        .values(
            ("too small a gaingain stops early and fails", True, early),
            ("1.04 has the fewest errors, and greater values differ little", True, unbeaten(result, list(steps)[4:])),
            ("1.02 is quicker than 1.04, and far less accurate", True, hasty),
            (
                "1.04 is one of the slowest",
                True,
                Finding("1.04" in slowest, f"those are {' and '.join(slowest)}", "among the two slowest"),
            ),
            ("the quickest gaingain", Quoted(Decimal("1.02")), min(steps, key=steps.__getitem__)),
        )
    )


def _best_gaingains(words: int) -> Exhibit:
    code = cd.hypercube_code(2)
    tunings = [cd.tune_gaingain(code, sigma, candidates=_GAINGAINS[1:], words=words, seed=SEED) for sigma in SIGMAS]
    figure = new_figure(7, 3.6)
    axes = figure.subplots()
    axes.plot(SIGMAS, [tuning.gaingain for tuning in tunings], "o")
    axes.set(xlabel="noise σ", ylabel="best gaingain", ylim=(1, 1.11))
    note = "The candidates differ by less than sampling error, so the winner varies with the noise that was drawn."
    return (
        Exhibit("Figure 4.5", "The best gaingain for the 2 × 2 code", note)
        .picture(finish(figure))
        .values(("1.03 is good for large σ", True, unbeaten(tunings[-1].simulation, ["gaingain 1.03"])))
    )


def _two_by_two(words: int) -> Iterator[Exhibit]:
    code = cd.hypercube_code(2)
    schedules = ("constant", "additive", "stepped", "exponential")
    networks = {name: cd.HopfieldDecoder(code, schedule=name, gaingain=1.03) for name in schedules}
    result = run(code, {name: networks[name] for name in schedules[::3]} | {"ml": cd.MLDecoder(code)}, words)
    yield (
        Exhibit("Figure 4.7", "Constant and rising gain on the 2 × 2 code")
        .picture(draw(result))
        .values(
            ("rising gain beats constant gain", True, fewer(result, "exponential", "constant")),
            ("it is close to maximum likelihood", True, close(result, "exponential", "ml")),
        )
    )
    result = run(code, {name: networks[name] for name in schedules[1:]}, words)
    exhibit = Exhibit(
        "Figure 4.8", "Three schedules on the 2 × 2 code", "Here the three are equal within sampling error."
    )
    yield exhibit.picture(draw(result)).values(("none beats the exponential", True, unbeaten(result, ["exponential"])))

    result = run(code, {"exponential": networks["exponential"], "ml": cd.MLDecoder(code)}, words, confidence=0.9999)
    rows = []
    for sigma, exact, point in zip(SIGMAS, cd.union_bound(code, SIGMAS).word, result.curve("ml"), strict=True):
        tail = math.erfc(math.sqrt(2) / sigma) / 2
        rows.append((sigma, (tail, tail), (float(exact), Sampled(point.word.value, point.word.low, point.word.high))))
    with_usual_erf = Corrected(0.5 - math.erf(2), Decimal("0.02275"), Erratum.ERROR_FUNCTION)
    note = "With two words the union bound is exact. The printed values are 1 − G(2/σ); intervals are 99.99%."
    exhibit = Exhibit("Figure 4.9, appendix A", "Theory and simulation on the 2 × 2 code", note)
    exhibit.picture(cd.plot_error_curves(result)).table(["σ", "closed form", "simulated maximum likelihood"], rows)
    yield exhibit.values(("½ − erf(2/σ) at σ = 1", with_usual_erf, float(cd.union_bound(code, 1).word[0])))


def _four_by_four(words: int) -> Iterator[Exhibit]:
    code = cd.hypercube_code(4)
    networks = {f"gaingain {g}": cd.HopfieldDecoder(code, gaingain=g) for g in (1.03, 1.05, 1.07, 1.1)}
    result = run(code, networks, words)
    yield (
        Exhibit("Figure 4.10", "Gaingain and noise on the 4 × 4 code")
        .picture(draw(result))
        .values(("from 1.03 up, the value matters little", True, close(result, "gaingain 1.1", "gaingain 1.03")))
    )
    constant = cd.HopfieldDecoder(code, schedule="constant")
    result = run(code, {"constant": constant, "rising": networks["gaingain 1.03"], "ml": cd.MLDecoder(code)}, words)
    yield (
        Exhibit("Figure 4.11", "Constant and rising gain on the 4 × 4 code")
        .picture(draw(result))
        .values(
            ("rising gain beats constant gain", True, fewer(result, "rising", "constant")),
            ("it is close to maximum likelihood", True, close(result, "rising", "ml")),
        )
    )


def _six_by_six(words: int) -> Iterator[Exhibit]:
    code = cd.hypercube_code(6)
    network = cd.HopfieldDecoder(code, gain=1, gaingain=1.07)
    result = run(code, {"network": network}, 10 * words, by_class=True)
    rates = [result.curve("network", index)[2].word for index in range(len(cd.classes(code)))]
    best, worst = min(rates, key=lambda rate: rate.value), max(rates, key=lambda rate: rate.value)
    exhibit = Exhibit("Figure 4.12", "Decoding each class of the 6 × 6 code", "Classes are numbered by size, from 0.")
    yield exhibit.picture(draw(result)).values(
        (
            "classes differ in error rate",
            True,
            Finding(best.high < worst.low, f"from {best} to {worst} at σ = 0.7", "the intervals are apart"),
        )
    )
    constant = cd.HopfieldDecoder(code, schedule="constant")
    result = run(code, {"constant": constant, "network": network, "best guess": cd.BestGuessDecoder(code)}, 3 * words)
    gaps = [errors(result, name) - errors(result, "best guess") for name in ("network", "constant")]
    comparisons = max(sum(each.profile[:9]) for each in cd.classes(code))
    yield (
        Exhibit("Figure 4.13", "The network and the best guess on the 6 × 6 code")
        .picture(draw(result))
        .values(
            ("the network is close to the best guess", True, close(result, "network", "best guess")),
            (
                "gaingain halves constant gain's excess",
                True,
                Finding(2 * gaps[0] < gaps[1], f"{gaps[1]:,} to {gaps[0]:,}", "under half"),
            ),
            (
                "a best guess takes under 3,000 comparisons",
                True,
                Finding(comparisons < 3000, f"at most {comparisons:,}"),
            ),
        )
    )
