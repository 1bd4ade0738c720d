"""An entry's claims in words, for the terminal and the report."""

import math
from collections.abc import Sequence

from codedesign.catalog.records import BroadcastRecord, DecoderRecord, EntryFields
from codedesign.support.amounts import amount

OVERVIEW = "code", "length", "size", "rate", "distance", "classes"


def distance_text(entry: EntryFields) -> str:
    if entry.distance_bounds is None:
        return "none" if entry.distance is None else str(entry.distance)
    lower, upper = entry.distance_bounds
    return f"at least {lower}" if upper is None else f"from {lower} to {upper}"


def size_text(entry: EntryFields) -> str:
    if entry.size is not None:
        return amount(entry.size)
    if (estimate := entry.size_estimate) is None:
        return "unknown"
    from codedesign.analysis.estimate import CountEstimate

    return str(CountEstimate(**dict(estimate)))


def rate_text(entry: EntryFields) -> str:
    if entry.rate is not None:
        return f"{entry.rate:.4f}"
    estimate = entry.size_estimate
    if estimate is not None and estimate.value:
        return f"about {math.log2(estimate.value) / entry.length:.4f}"
    return "none" if entry.size == 0 else "unknown"


def overview(entry: EntryFields) -> tuple[str | int | None, ...]:
    """Return an entry's row in a table with the headings `OVERVIEW`."""
    return entry.name, entry.length, size_text(entry), rate_text(entry), distance_text(entry), entry.class_count


def profile_text(profile: Sequence[int]) -> str:
    return " ".join(f"{distance}:{amount(words)}" for distance, words in enumerate(profile) if distance and words)


def _largest_text(entry: EntryFields) -> str | None:
    if entry.largest_at is not None:
        return f"yes, at distance {entry.largest_at}"
    return "not proved" if "largest" in entry.methods else None


def _decoder_text(decoder: DecoderRecord) -> str:
    levels = (f"{errors:,} at σ = {sigma:g}" for sigma, errors in zip(decoder.sigma, decoder.errors, strict=False))
    return f"{decoder.name}, word errors in {decoder.words:,}: {', '.join(levels)}"


def _broadcast_text(cost: BroadcastRecord) -> str:
    setting = f"{cost.senders:,} senders, ε = {cost.epsilon:g}, error at most {cost.target:g}"
    return f"{cost.transmissions:.4g} transmissions a node for {setting}"


def facts(entry: EntryFields) -> dict[str, str]:
    """Return each claim, followed by how it was established or why it was not."""
    values = {
        "code": entry.name,
        "origin": entry.origin,
        "length": amount(entry.length),
        "size": size_text(entry),
        "rate": rate_text(entry),
        "distance": distance_text(entry),
        "largest": _largest_text(entry),
        "group": "unknown" if entry.group_order is None else f"order {amount(entry.group_order)}",
        "classes": "unknown" if entry.class_count is None else amount(entry.class_count),
        "profiles": None,
        "decoder": entry.decoder and _decoder_text(entry.decoder),
        "layout": entry.layout and f"{entry.layout.width:,} × {entry.layout.height:,} wires",
        "broadcast": entry.broadcast and _broadcast_text(entry.broadcast),
        "codebook": entry.codebook,
        "certificate": entry.certificate,
    }
    return {
        claim: f"{value or 'none'} ({entry.methods[claim]})" if claim in entry.methods else str(value)
        for claim, value in values.items()
        if value or claim in entry.methods
    }
