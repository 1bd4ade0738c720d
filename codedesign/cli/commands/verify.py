"""`codedesign verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import codedesign as cd
from codedesign.cli.options import Json, Scheduler, Seconds, Workers
from codedesign.cli.output import print_facts, print_json, print_table
from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.analysis.codebook_check import CodebookCheck
    from codedesign.codes.codebook import Codebook

FAILED = 1
_REPEATS_SHOWN = 10

app = typer.Typer()


@app.command()
def verify(
    path: Annotated[Path, typer.Argument(help="A codebook file, or an entry, a catalog or a certificate.")],
    distance: Annotated[int | None, typer.Option(help="Claim: the distance is at least this.")] = None,
    size: Annotated[int | None, typer.Option(help="Claim: the number of words.")] = None,
    weight: Annotated[int | None, typer.Option(help="Claim: the weight of every word.")] = None,
    length: Annotated[int | None, typer.Option(help="Claim: the length. It also restores lost leading zeros.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Of large entries, check only the cheap claims.")] = False,
    seconds: Seconds = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Check anybody's codebook, or recompute the claims of stored results. Exit with 1 if a claim fails."""
    from codedesign.cli.code_files import is_stored_result
    from codedesign.formats.codebooks import codebook_in
    from codedesign.formats.source import Source

    claims = {"distance": distance, "size": size, "weight": weight, "length": length}
    source = None if path.is_dir() else Source(path)
    if source is not None and not is_stored_result(source):
        book = codebook_in(source, length)
        check = cd.check_codebook(book, seconds=seconds, **claims)
        (_print_check_as_json if as_json else _print_check)(book, check)
        raise typer.Exit(0 if check.ok else FAILED)
    if any(value is not None for value in claims.values()):
        raise InvalidInput(f"{path} states its own claims; --distance and the like are for a codebook file")
    from codedesign.catalog import verification

    with cd.cluster(scheduler) as executor:
        result = verification.verify(path, quick=quick, seconds=seconds, workers=workers, executor=executor)
    _print_verification(result, as_json)
    raise typer.Exit(0 if result.ok else FAILED)


def _print_verification(result: Any, as_json: bool) -> None:
    if as_json:
        checks = [{"entry": c.entry, "claim": c.claim, "ok": c.ok, "detail": c.detail} for c in result.checks]
        print_json({"ok": result.ok, "skipped": result.skipped, "checks": checks})
        return
    failed = [check for check in result.checks if not check.ok]
    several = len({check.entry for check in result.checks}) > 1
    if shown := failed if several else result.checks:
        print_table(("entry", "claim", "result", "detail"), [(c.entry, c.claim, _verdict(c), c.detail) for c in shown])
    skipped = f"; --quick left {result.skipped:,} unchecked" if result.skipped else ""
    print(f"{len(result.checks) - len(failed):,} of {len(result.checks):,} claims hold{skipped}")


def _verdict(check: Any) -> str:
    return "ok" if check.ok else "FAILED"


def _witness_words(book: "Codebook", check: "CodebookCheck") -> list[str]:
    from codedesign.codes.display import bit_string

    return [bit_string(book[position]) for position in check.witness or ()]


def _print_check_as_json(book: "Codebook", check: "CodebookCheck") -> None:
    print_json(
        {
            "ok": check.ok,
            "length": check.length,
            "size": check.size,
            "weights": check.weights,
            "distance": check.distance.lower if check.distance.exact else None,
            "distance_bounds": [check.distance.lower, check.distance.upper],
            "witness": _witness_words(book, check) or None,
            "witness_positions": check.witness,
            "duplicates": check.duplicates,
            "johnson": check.johnson,
            "delsarte": check.delsarte,
            "record": check.record and check.record._asdict(),
            "standing": check.standing,
            "checks": [claim._asdict() for claim in check.checks],
        }
    )


def _print_check(book: "Codebook", check: "CodebookCheck") -> None:
    repeats = [f"word {later + 1} repeats word {first + 1}" for first, later in check.duplicates[:_REPEATS_SHOWN]]
    facts: dict[str, Any] = {
        "length": check.length,
        "size": f"{check.size:,} distinct, of {len(book):,} listed" if repeats else check.size,
        "weights": ", ".join(f"{weight} (×{count:,})" for weight, count in check.weights.items()) or None,
        "distance": f"{check.distance}{' between distinct words' if repeats else ''}",
    }
    for position, word in zip(check.witness or (), _witness_words(book, check), strict=True):
        facts[f"witness, word {position + 1}"] = word
    facts["duplicates"] = f"{len(check.duplicates):,}: {', '.join(repeats)}" if repeats else "none"
    if len(check.weights) == 1 and check.distance.exact and check.witness:
        record = check.record
        facts["Johnson bound"] = check.johnson or "not computed: past its limit of size or time"
        facts["Delsarte bound"] = check.delsarte or "not computed: past its limit of size or time"
        upper = f", at most {record.upper:,}" if record and record.upper else ""
        facts["known record"] = (
            f"{record.lower:,}{upper} ({record.source})" if record else "not in our copy of the table"
        )
    if check.standing:
        facts["standing"] = check.standing
    print_facts(facts | {claim.claim: f"{_verdict(claim)}: {claim.detail}" for claim in check.checks})
