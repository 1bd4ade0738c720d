"""`codedesign broadcast plan`, `simulate` and `exponents`."""

import math
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.code_argument import takes_optional_code
from codedesign.cli.measurements import print_measurements
from codedesign.cli.options import Force, Json, Seed, Workers
from codedesign.cli.output import print_json, print_table
from codedesign.cli.pictures import Plot
from codedesign.cli.tasks import Task
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook
    from codedesign.simulation.broadcast.protocols import Repetition, TwoPhase

app = typer.Typer()
broadcast = typer.Typer(help="Plan and simulate how N senders get a bit each to one receiver.", no_args_is_help=True)
app.add_typer(broadcast, name="broadcast", rich_help_panel=Task.MEASURE)

Senders = Annotated[int, typer.Option(help="N, the number of senders.")]
Epsilon = Annotated[float, typer.Option(help="Chance that a link flips a bit.")]


@broadcast.command()
@takes_optional_code
def plan(
    code: "ConstraintCode | Codebook | None",
    senders: Senders = 1024,
    epsilon: Epsilon = 0.1,
    target: Annotated[float, typer.Option(help="Allowed chance that any bit is wrong.")] = 0.01,
    max_group: Annotated[int, typer.Option(help="Largest K.")] = 64,
    trials: Annotated[int | None, typer.Option(help="Also simulate the plan this many times.")] = None,
    seed: Seed = 1,
    workers: Workers = None,
    plot: Plot = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Choose M, K and rho for a target error, with CODE or a random linear code for each group.

    The plot shows the cost against N, up to --senders.
    """
    plain = cd.plan_repetition(senders, epsilon, target)
    options: dict[str, Any] = {"code": None if code is None else cd.GroupCode(code), "max_group": max_group}
    protocol = cd.plan_broadcast(senders, epsilon, target, **options).protocol
    facts = _facts(protocol, epsilon) | {"target": target, "repetition_transmissions": plain.transmissions}
    if trials is not None:
        facts["simulated_error"] = cd.simulate_broadcast(protocol, epsilon, trials=trials, seed=seed, workers=workers)
    print_measurements(facts, as_json)
    if plot:
        cd.plot_transmissions(epsilon, target, plot, senders=senders, force=force, **options)


@broadcast.command()
@takes_optional_code
def simulate(
    code: "ConstraintCode | Codebook | None",
    repeats: Annotated[int, typer.Option(help="M, how often each sender repeats its bit.")],
    senders: Senders = 1024,
    epsilon: Epsilon = 0.1,
    group: Annotated[int | None, typer.Option(help="K, senders a group; with CODE, its bits by default.")] = None,
    helpers: Annotated[int | None, typer.Option(help="rho K, bits sent for a group; with CODE, its length.")] = None,
    trials: Annotated[int, typer.Option(help="Runs of the whole protocol.")] = 1000,
    seed: Seed = 1,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Run plain repetition or, given CODE or --group and --helpers, the two-phase protocol."""
    if group_code := None if code is None else cd.GroupCode(code):
        group, helpers = group_code.bits if group is None else group, group_code.length if helpers is None else helpers
    protocol: Repetition | TwoPhase
    if group is None and helpers is None:
        protocol = cd.Repetition(senders, repeats)
    elif group is None or helpers is None:
        raise InvalidInput("give both --group and --helpers for two phases, or neither for plain repetition")
    else:
        protocol = cd.TwoPhase(senders, repeats, group, helpers, group_code)
    rate = cd.simulate_broadcast(protocol, epsilon, trials=trials, seed=seed, workers=workers)
    print_measurements(_facts(protocol, epsilon) | {"simulated_error": rate}, as_json)


@broadcast.command()
def exponents(
    epsilon: Annotated[list[float], typer.Option(help="Chance that a link flips a bit; repeat for several.")],
    rate: Annotated[list[float] | None, typer.Option(help="Code rate; repeat for several. Default: tenths.")] = None,
    plot: Plot = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Print the random-coding and expurgated error exponents, in bits."""
    rows = [
        (flip, share, cd.random_coding_exponent(share, flip), cd.expurgated_exponent(share, flip))
        for flip in epsilon
        for share in rate or [tenths / 10 for tenths in range(11)]
    ]
    if plot:
        cd.plot_exponents(epsilon, plot, force=force)
    if as_json:
        names = "epsilon", "rate", "random_coding", "expurgated"
        print_json(
            [{name: v if math.isfinite(v) else None for name, v in zip(names, row, strict=True)} for row in rows]
        )
    else:
        print_table(("epsilon", "rate", "random coding", "expurgated"), rows)


def _facts(protocol: "Repetition | TwoPhase", epsilon: float) -> dict[str, Any]:
    facts = {"protocol": "repetition", "senders": protocol.senders, "epsilon": epsilon, "repeats": protocol.repeats}
    if isinstance(protocol, cd.TwoPhase):
        facts |= {"protocol": "two-phase", "group": protocol.group, "helpers": protocol.helpers, "rho": protocol.rho}
    return facts | {"transmissions": protocol.transmissions, "error_bound": protocol.error_bound(epsilon)}
