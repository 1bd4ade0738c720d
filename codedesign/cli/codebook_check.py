"""What `verify` does with a file of words."""

from typing import Any

from codedesign.analysis.codebook_check import CodebookCheck, check_codebook
from codedesign.cli.code_files import say_read
from codedesign.cli.output import print_facts, print_json
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.formats.codebooks import codebook_in
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.formats.summary import summary
from codedesign.support.amounts import amount

_REPEATS_SHOWN = 10


def verify_codebook(
    source: Source, form: str | None, base: int | None, claims: dict[str, Any], seconds: float | None, as_json: bool
) -> bool:
    """Print the check of a file's words, and say whether every claim holds."""
    reading = Reading(source, "words", form, base, length=claims["length"])
    book = codebook_in(reading)
    say_read(source.path, summary(reading, 0))
    check = check_codebook(book, seconds=seconds, **claims)
    (_print_check_as_json if as_json else _print_check)(book, check)
    return check.ok


def _called(book: Codebook, position: int) -> str:
    return f"word {position + 1}" + (f" ({book.names[position]})" if book.names else "")


def _witness_words(book: Codebook, check: CodebookCheck) -> list[str]:
    return [bit_string(book[position]) for position in check.witness or ()]


def _print_check_as_json(book: Codebook, check: CodebookCheck) -> None:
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
            "witness_names": book.names and check.witness and [book.names[position] for position in check.witness],
            "duplicates": check.duplicates,
            "johnson": check.johnson,
            "delsarte": check.delsarte,
            "record": check.record and check.record._asdict(),
            "upper": check.upper._asdict() if check.upper and check.upper.size.bit_length() < 10_000 else None,
            "standing": check.standing,
            "checks": [claim._asdict() for claim in check.checks],
        }
    )


def _print_check(book: Codebook, check: CodebookCheck) -> None:
    repeats = [
        f"{_called(book, later)} repeats {_called(book, first)}" for first, later in check.duplicates[:_REPEATS_SHOWN]
    ]
    facts: dict[str, Any] = {
        "length": check.length,
        "size": f"{check.size:,} distinct, of {len(book):,} listed" if repeats else check.size,
        "weights": ", ".join(f"{weight} (×{count:,})" for weight, count in check.weights.items()) or None,
        "distance": f"{check.distance}{' between distinct words' if repeats else ''}",
    }
    for position, word in zip(check.witness or (), _witness_words(book, check), strict=True):
        facts[f"witness, {_called(book, position)}"] = word
    facts["duplicates"] = f"{len(check.duplicates):,}: {', '.join(repeats)}" if repeats else "none"
    if len(check.weights) == 1 and check.distance.exact and check.witness:
        record = check.record
        facts["Johnson bound"] = check.johnson or "not computed: past its limit of size or time"
        facts["Delsarte bound"] = check.delsarte or "not computed: past its limit of size or time"
        upper = f", at most {record.upper:,}" if record and record.upper else ""
        facts["known record"] = (
            f"{record.lower:,}{upper} ({record.source})" if record else "not in our copy of the table"
        )
    if check.upper:
        facts["at most"] = f"{amount(check.upper.size)}, by {check.upper.reason}"
    if check.standing:
        facts["standing"] = check.standing
    print_facts(facts | {claim.claim: f"{'ok' if claim.ok else 'FAILED'}: {claim.detail}" for claim in check.checks})
