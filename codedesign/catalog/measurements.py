"""The catalog's error rates, layouts, broadcast costs and subcodes, with fixed seeds and no clock, so they repeat."""

import numpy as np

from codedesign.analysis.classes import distance_distribution
from codedesign.catalog.entry import Entry
from codedesign.catalog.records import BroadcastRecord, DecoderRecord, LayoutRecord
from codedesign.catalog.study import MAX_WORDS_LISTED, Study
from codedesign.codes.code import ConstraintCode
from codedesign.coding.lagrange import LagrangeDecoder
from codedesign.coding.maximum_likelihood import MLDecoder
from codedesign.layout.estimate import estimate_layout
from codedesign.search.subcode_result import Subcode
from codedesign.search.subcodes import best_subcode
from codedesign.simulation.broadcast.group_code import GroupCode
from codedesign.simulation.broadcast.planner import BroadcastPlan, plan_broadcast
from codedesign.simulation.monte_carlo import simulate
from codedesign.simulation.results import Simulation
from codedesign.support.arguments import choice
from codedesign.support.errors import InvalidInput

SIGMAS, WORDS, SEED = [0.4, 0.6, 0.8, 1.0, 1.2], 4000, 1
SENDERS, EPSILON, TARGET = 1024, 0.1, 0.01
_MAX_WORDS_COMPARED = 20_000
_SUBCODE_EFFORT = 5
_DECODERS = {"lagrange": LagrangeDecoder, "ml": MLDecoder}


def measured(entry: Entry, study: Study) -> Entry:
    """Add the measurements to an entry whose size and distance are established."""
    whose = "" if entry.words is None else ", for the network of the whole code"
    entry = entry.claiming({"layout": f"an estimate on Thompson's grid{whose}"}, layout=layout(entry))
    if entry.witness is None:
        return entry.claiming(dict.fromkeys(["decoder", "broadcast"], "there are not two words"))
    name = "lagrange" if entry.words is None else "ml"
    record = DecoderRecord(name=name, settings={}, seed=SEED, words=WORDS, sigma=SIGMAS, errors=[0] * len(SIGMAS))
    run = simulation(study, entry.size, record)
    errors = [round(point.word.value * WORDS) for point in run]  # a weighted sampler counts some words several times
    settings = {key: value for key, value in run.decoders[name].items() if key != "type"}
    entry = entry.claiming(
        {"decoder": " ".join(run.notes) or "uniform codewords on a Gaussian channel"},
        decoder=record.model_copy(update={"settings": settings, "errors": errors}),
    )
    try:
        plan = broadcast_plan(entry, SENDERS, EPSILON, TARGET)
    except InvalidInput as error:
        return entry.claiming({"broadcast": str(error)})
    cost = BroadcastRecord(senders=SENDERS, epsilon=EPSILON, target=TARGET, transmissions=plan.transmissions)
    basis = "the distance distribution" if _knows_distribution(entry) else "the size and the distance alone"
    return entry.claiming({"broadcast": f"a union bound from {basis}"}, broadcast=cost)


def simulation(study: Study, size: int | None, record: DecoderRecord) -> Simulation:
    """Run the simulation that a record describes."""
    try:
        decoder = _DECODERS[choice("the decoder", record.name, _DECODERS)](study.subject, **record.settings)
    except TypeError:
        raise InvalidInput(f"the {record.name} decoder does not take the settings {record.settings}") from None
    sent = study.book() if size is not None and size <= MAX_WORDS_LISTED else study.subject
    decoders = {record.name: decoder}
    return simulate(sent, record.sigma, decoders=decoders, errors=None, words=record.words, seed=record.seed, workers=1)


def subcode(code: ConstraintCode, distance: int, seconds: float | None = None) -> Subcode:
    return best_subcode(code, distance, seconds=seconds, seed=SEED, effort=_SUBCODE_EFFORT)


def layout(entry: Entry) -> LayoutRecord:
    found = estimate_layout(entry.code)
    return LayoutRecord(width=found.width, height=found.height)


def broadcast_plan(entry: Entry, senders: int, epsilon: float, target: float) -> BroadcastPlan:
    if not entry.size or not entry.proved_distance:
        raise InvalidInput("a broadcast plan needs the exact size and a distance")
    distances = _distribution(entry, entry.size)
    group_code = GroupCode(entry.subject, size=entry.size, distances=distances, distance=entry.proved_distance)
    return plan_broadcast(senders, epsilon, target, code=group_code)


def _knows_distribution(entry: Entry) -> bool:
    return _profiled(entry) or (entry.size or 0) <= _MAX_WORDS_COMPARED


def _profiled(entry: Entry) -> bool:
    return entry.classes is not None and all(len(each.profile or []) == entry.length + 1 for each in entry.classes)


def _distribution(entry: Entry, size: int) -> dict[int, float] | None:
    """Return the mean number of words at each distance, where it is within reach."""
    if _profiled(entry):
        pairs = np.sum([each.size * np.array(each.profile, object) for each in entry.classes or []], axis=0)
        return dict(enumerate(pairs / size))
    return dict(enumerate(map(float, distance_distribution(entry.subject)))) if _knows_distribution(entry) else None
