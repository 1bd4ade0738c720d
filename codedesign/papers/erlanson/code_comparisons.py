"""Sections 4.5.1, 5.2.2 and 5.4: the error rates of different codes."""

from collections.abc import Iterator
from typing import Any

import codedesign as cd
from codedesign.papers.comparison import Finding
from codedesign.papers.erlanson.curves import close, draw, run
from codedesign.papers.exhibit import SEED, Exhibit

_DECIBELS = (1, 2, 3, 4, 5, 6)


def exhibits(quick: bool) -> Iterator[Exhibit]:
    scale = 1 if quick else 20

    def by_energy(code: Any, decoder: str = "hopfield") -> cd.Simulation:
        return cd.simulate(code, ebn0=_DECIBELS, decoders=decoder, errors=500 * scale, words=10**5 * scale, seed=SEED)

    lines = [by_energy(cd.kwta_code(length)) for length in (4, 6, 8)]
    squares = [by_energy(cd.hypercube_code(side)) for side in (2, 4, 6)]
    exhibit = Exhibit("Figure 4.14", "One and two dimensions", "The rates are those of code bits, compared at 6 dB.")
    yield exhibit.picture(draw(lines + squares, measure="bit")).values(
        ("a single constraint improves from N = 4 to 8", True, _improves(lines[::2])),
        ("an array improves from N = 2 to 4 to 6", True, _improves(squares)),
    )
    hamming = by_energy(cd.hamming_code(), "ml")
    note = "The figure's third code, of length 27, is left out: the thesis gives neither its words nor its parameters."
    yield (
        Exhibit("Figure 4.15", "The 6 × 6 code and Hamming's", note)
        .picture(draw([squares[2], hamming], measure="bit"))
        .values(*((f"{each.name} at 6 dB", None, str(each.points[-1].bit)) for each in (squares[2], hamming)))
    )

    for label, classes, words in [("Figure 5.5", 3, 12_000), ("Figure 5.6", 4, 6000)]:
        code = cd.net_code(4, classes)
        decoders = {"network": cd.HopfieldDecoder(code, gaingain=1.05), "ml": cd.MLDecoder(code)}
        result = run(code, decoders, words * scale, sigma=(0.7, 0.8, 0.9, 1.0, 1.2, 1.4))
        yield (
            Exhibit(label, f"Decoding {classes} classes of order 4")
            .picture(draw(result))
            .values(("the network is close to maximum likelihood", True, close(result, "network", "ml")))
        )
    nets = [by_energy(cd.net_code(4, classes)) for classes in (2, 3, 4)]
    yield (
        Exhibit("Figure 5.20", "Two, three and four classes of order 4")
        .picture(draw(nets, measure="bit"))
        .values(*((f"{each.name} at 6 dB", None, str(each.points[-1].bit)) for each in nets))
    )


def _improves(simulations: list[cd.Simulation]) -> Finding:
    rates = [each.points[-1].bit.value for each in simulations]
    return Finding(rates == sorted(rates, reverse=True), ", then ".join(f"{rate:.2g}" for rate in rates), "no rise")
