"""No false field is verified, even with the checksums redone."""

import functools
import math
import operator
import shutil
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from pydantic import BaseModel, ValidationError
from scipy.stats import binom, fisher_exact

import codedesign as cd
from codedesign.catalog import measurements, study
from codedesign.catalog.checks import case, distances, symmetry
from codedesign.catalog.checks.measured import FALSE_ALARM, chance_of_gap
from codedesign.catalog.records import SizeEstimate

STORED = Path(__file__).parents[1] / "stored" / "full-entries-v1"
LABELS = {"name", "family", "origin", "methods", "decoder.seed"}
"""These state nothing that could be recomputed. Only their checksums guard them."""


def fields_of(model, prefix=""):
    """Yield the path of each field, down through the nested records."""

    def records(annotation):
        is_record = isinstance(annotation, type) and issubclass(annotation, BaseModel)
        return [annotation] if is_record else [each for inner in get_args(annotation) for each in records(inner)]

    for name, field in model.model_fields.items():
        nested = records(field.annotation)
        yield from fields_of(nested[0], f"{prefix}{name}.") if nested else [prefix + name]


def flipped(word):
    return "10"[int(word[0])] + word[1:]


# For each field, the entry that has it, and ways to make it false.
FALSEHOODS = {
    "format": ("whole", [lambda _: "another"]),
    "version": ("whole", [lambda _: 0]),
    "length": ("whole", [lambda length: length + 1]),
    "shape": ("whole", [lambda _: [3, 3]]),
    "fingerprint": ("whole", [lambda _: "0" * 64]),
    "constraints": ("whole", [lambda constraints: constraints[1:]]),
    "size": ("whole", [lambda size: size + 1, lambda _: 20_000, lambda _: 0]),
    "rate": ("whole", [lambda rate: rate + 1e-6, lambda _: None]),
    "distance": ("whole", [lambda distance: distance + 2, lambda distance: distance - 2, lambda _: None]),
    "witness": ("whole", [lambda pair: [pair[0], flipped(pair[1])], lambda pair: [pair[0]] * 2, lambda _: ["0", "1"]]),
    "group_order": ("whole", [lambda order: 2 * order, lambda order: order // 2]),
    "class_count": ("whole", [lambda count: count + 1]),
    "classes.size": ("whole", [lambda size: size + 1]),
    "classes.representative": ("whole", [flipped, lambda word: word + "0"]),
    "classes.profile": ("whole", [lambda counts: [*counts[1:], 1], lambda counts: counts[:-1]]),
    "codebook": ("whole", [lambda _: "missing.txt"]),
    "certificate": ("whole", [lambda _: "missing"]),
    "decoder.name": ("whole", [lambda _: "ml", lambda _: "oracle"]),
    "decoder.settings": ("whole", [lambda settings: settings | {"steps": 1, "restarts": 0}]),
    "decoder.words": ("subcode", [lambda words: 2 * words, lambda _: 10]),
    "decoder.sigma": ("subcode", [lambda levels: [1.15 * sigma for sigma in levels], lambda levels: levels[1:]]),
    "decoder.errors": ("subcode", [lambda errors: [int(0.7 * each) for each in errors], lambda e: [30, *e[1:]]]),
    "layout.width": ("whole", [lambda width: width - 1]),
    "layout.height": ("whole", [lambda height: height - 1]),
    "broadcast.senders": ("whole", [lambda senders: 8 * senders]),
    "broadcast.epsilon": ("whole", [lambda _: 0.15]),
    "broadcast.target": ("whole", [lambda _: 1e-4]),
    "broadcast.transmissions": ("whole", [lambda transmissions: 0.99 * transmissions]),
    "words": ("subcode", [lambda words: words[1:], lambda words: [flipped(words[0]), *words[1:]]]),
    "largest_at": ("subcode", [lambda _: 4, lambda _: 8, lambda _: 0]),
    "distance_bounds": ("unsettled", [lambda _: [6, None], lambda _: [2, 2], lambda _: [0, 4], lambda _: [6, 4]]),
    "size_estimate.value": ("unsettled", [lambda _: 200, lambda _: 81]),
    "size_estimate.lower": ("unsettled", [lambda _: 91]),
    "size_estimate.upper": ("unsettled", [lambda _: 89]),
    "size_estimate.confidence": ("unsettled", [lambda _: 1, lambda _: 1.5, lambda _: 0]),
}


@pytest.fixture
def entries():
    shutil.copytree(STORED, "out", ignore=shutil.ignore_patterns("*.entry.json", "catalog-index.json"))
    whole, subcode = (cd.read_entry(next(STORED.glob(f"{name}*.json"))) for name in ("net-4-3", "hypercube"))
    estimate = SizeEstimate(value=90, lower=80, upper=101, confidence=0.95)
    unsettled = cd.Entry.about(cd.hypercube_code(4)).claiming(
        size_estimate=estimate, distance_bounds=(2, 4), witness=("1100110000110011", "1010110001010011")
    )
    return {"whole": whole, "subcode": subcode, "unsettled": unsettled}


def verified(entry, quick=False):
    file = Path("out", "one.entry.json")
    file.parent.mkdir(exist_ok=True)
    file.write_text(entry.to_json())
    return cd.verify(file, quick)


def failed(entry, quick=False):
    return {check.claim for check in verified(entry, quick).checks if not check.ok}


def falsified(entry, path, change):
    document, (*outer, last) = entry.model_dump(mode="json"), path.split(".")
    record = functools.reduce(operator.getitem, outer, document)
    record = record[0] if isinstance(record, list) else record
    record[last] = change(record[last])
    try:
        return cd.Entry.model_validate(document)
    except ValidationError:  # such a file is refused on opening
        return entry.claiming(**{last: record[last]})


@pytest.mark.parametrize("quick", [False, True])
def test_the_true_entries_hold(entries, quick):
    assert all((result := verified(entry, quick)).ok and not result.skipped for entry in entries.values())


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("path", [path for path in fields_of(cd.Entry) if path not in LABELS])
def test_a_false_field_fails(entries, path, quick):
    kind, changes = FALSEHOODS[path]
    for change in changes:
        assert failed(falsified(entries[kind], path, change), quick) - {"checksums"}


@pytest.mark.parametrize("code", [cd.net_code(5, 3), cd.hypercube_code(7), cd.hypercube_code(8)], ids=repr)
@pytest.mark.parametrize("size", [3, 10**7])
def test_what_quick_leaves_out_does_not_depend_on_the_size_claimed(code, size):
    entry = cd.design(code)
    true, false = verified(entry, True), verified(entry.claiming(size=size, rate=math.log2(size) / code.length), True)
    assert false.unchecked == true.unchecked
    assert not any(check.ok for check in false.checks if check.claim in ("size", "rate"))
    assert false.ok == (code.length > case.QUICK_LENGTH)


@pytest.mark.parametrize("quick", [False, True])
def test_a_subcode_cannot_borrow_from_its_parent_or_be_largest_unsettled(entries, quick):
    subcode = entries["subcode"].claiming(decoder=None, broadcast=None)
    parents = SizeEstimate(value=90, lower=90, upper=90, confidence=1)
    assert failed(subcode.claiming(size=None, rate=None, size_estimate=parents), quick) == {"size estimate"}
    assert failed(subcode.claiming(distance=None, distance_bounds=(1, None), witness=None), quick) == {"largest"}
    fewer = cd.design(cd.Codebook(subcode.subject.packed[1:], 16, code=subcode.code, complete=False))
    assert failed(fewer.claiming(largest_at=6), quick) == {"largest"}


@pytest.mark.parametrize(
    ("value", "lower", "upper", "confidence", "holds"),
    [
        (None, 0, 2**121, 1, True),
        (10**20, 0, 2**121, 1, False),
        (None, 0, 10**20, 1, False),
        (None, 5, 2**121, 1, False),
        (10**9, 10**9, 10**9, 1, False),
        (10**9, 9 * 10**8, 11 * 10**8, 0.95, False),
    ],
)
def test_estimates_of_a_code_that_cannot_be_counted(monkeypatch, value, lower, upper, confidence, holds):
    monkeypatch.setattr(case.Case, "size_in_reach", None)
    estimate = SizeEstimate(value=value, lower=lower, upper=upper, confidence=confidence)
    result = verified(cd.Entry.about(cd.net_code(11, 3)).claiming(size_estimate=estimate))
    assert result.ok == holds


def test_an_estimate_that_no_new_one_confirms_is_not_checked(monkeypatch):
    """Bounds alone agree with any value."""
    monkeypatch.setattr(case, "_SECONDS_TO_TRY", 0)
    estimate = SizeEstimate(value=10**9, lower=9 * 10**8, upper=11 * 10**8, confidence=0.95)
    result = verified(cd.Entry.about(cd.net_code(11, 3)).claiming(size_estimate=estimate))
    assert [each.claim for each in result.unchecked] == ["size estimate"]


def test_faults_of_the_first_methods_are_caught(monkeypatch):
    """The engines that made these false claims still give them when they are asked again."""
    code = cd.net_code(5, 3)
    true = cd.design(code)
    far = cd.minimum_distance(cd.best_subcode(code, 12))
    wrong_classes = cd.classes(code)[:1]
    monkeypatch.setattr(symmetry, "automorphisms", lambda *_, **__: cd.Group(7, np.zeros((0, 25), int)))
    monkeypatch.setattr(distances, "minimum_distance", lambda *_, **__: far)
    monkeypatch.setattr(study, "classes", lambda *_, **__: wrong_classes)
    monkeypatch.setattr(study, "count", lambda *_, **__: 131)
    witness = tuple("".join(map(str, word)) for word in far.witness)
    false = true.claiming(group_order=7, distance=far.value, witness=witness, class_count=1, classes=None)
    assert failed(false) == {"group order", "distance", "classes"}
    assert failed(true.claiming(size=131)) == {"size", "rate"}


def test_what_rests_on_a_repeated_count_says_so(monkeypatch):
    entry = cd.design(cd.net_code(5, 3), out="out")
    assert not verified(entry).repeated
    monkeypatch.setattr(case, "recount", lambda *_: None)
    repeated = {check.claim for check in verified(entry).checks if check.repeated}
    assert repeated == {"size", "rate", "classes", "profiles", "codebook"}


def test_counts_are_compared_with_a_weighted_sampler(entries, monkeypatch):
    entry = entries["whole"].claiming(broadcast=None)

    def weighted(_, levels, **options):
        return cd.simulate(entry.code, levels, method="particles", **options)

    monkeypatch.setattr(measurements, "simulate", weighted)
    assert verified(entry)
    assert failed(falsified(entry, "decoder.errors", lambda errors: [each // 3 for each in errors])) == {"decoder"}


@pytest.mark.parametrize("limit", ["MAX_WORDS_LISTED", "GROUP_STEPS"])
def test_false_classes_fail_without_a_listing_or_a_second_group(monkeypatch, limit):
    entry = cd.design(cd.hypercube_code(5))
    monkeypatch.setattr(case, limit, 0)
    monkeypatch.setattr(distances, "_PROOF_MILLISECONDS", 0)
    result = {check.claim: check for check in verified(entry).checks}
    assert all(check.ok for check in result.values())
    assert ("stabilisers" if limit == "MAX_WORDS_LISTED" else "again") in result["classes"].detail
    first, second = entry.classes
    assert failed(entry.claiming(classes=[first], class_count=1)) == {"classes"}
    assert failed(entry.claiming(classes=[first, first])) == {"classes"}
    assert failed(entry.claiming(classes=None, class_count=3)) == {"classes"}
    assert failed(entry.claiming(classes=[first, second.model_copy(update={"size": 1})])) == {"classes"}
    assert failed(entry.claiming(classes=[first, second.model_copy(update={"profile": first.profile})])) == {"profiles"}


def test_error_counts_from_another_seed_hold(entries):
    entry = entries["subcode"]
    for seed in range(2, 6):
        run = cd.simulate(entry.subject, entry.decoder.sigma, decoders="ml", errors=None, words=4000, seed=100 * seed)
        record = entry.decoder.model_copy(update={"errors": [point.word.errors for point in run]})
        assert record != entry.decoder and verified(entry.claiming(decoder=record), True)


def test_the_comparison_of_counts_is_fishers_and_seldom_errs():
    for table in (0, 4000, 9, 32000), (700, 4000, 5200, 32000), (4000, 4000, 31990, 32000), (0, 10, 0, 10):
        cells = [[table[0], table[1] - table[0]], [table[2], table[3] - table[2]]]
        sides = [fisher_exact(cells, alternative=side).pvalue for side in ("less", "greater")]
        assert chance_of_gap(*table) == pytest.approx(min(1, 2 * min(sides)))
    errors = np.arange(61)
    alarms = np.array([[chance_of_gap(one, 60, other, 60) < FALSE_ALARM for one in errors] for other in errors])
    for rate in 0.05, 0.5:
        assert 0 < binom.pmf(errors, 60, rate) @ alarms @ binom.pmf(errors, 60, rate) < FALSE_ALARM
