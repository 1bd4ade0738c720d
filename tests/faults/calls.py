"""The public calls, in tables that several tests and a benchmark go through."""

import numpy as np

import codedesign as cd


def noise(code, words=3):
    return np.random.default_rng(0).normal(size=(words, code.length))


ON_ANY_CODE = {
    "codewords": lambda code: np.asarray(cd.codewords(code)).tolist(),
    "codewords by SAT": lambda code: np.asarray(cd.codewords(code, method="sat")).tolist(),
    "stream": lambda code: sum(map(len, cd.stream(code))),
    "count": cd.count,
    "estimate_count": lambda code: cd.estimate_count(code, seed=0).value,
    "minimum_distance": lambda code: cd.minimum_distance(code).value,
    "maximize": lambda code: cd.maximize(code).value,
    "automorphisms": lambda code: cd.automorphisms(code).order,
    "classes": lambda code: [(each.size, each.profile) for each in cd.classes(code)],
    "distance_distribution": cd.distance_distribution,
    "equivalent": lambda code: bool(cd.equivalent(code, code)),
    "stable_states": lambda code: len(cd.stable_states(code)),
    "Encoder": lambda code: cd.Encoder(code).unrank(0).tolist(),
    "sample": lambda code: cd.sample(code, 3, seed=0).tolist(),
    "HopfieldDecoder": lambda code: cd.HopfieldDecoder(code).decode(noise(code)).words.tolist(),
    "LagrangeDecoder": lambda code: cd.LagrangeDecoder(code).decode(noise(code)).words.tolist(),
    "MLDecoder": lambda code: cd.MLDecoder(code).decode(noise(code)).words.tolist(),
    "SoftDecoder": lambda code: cd.SoftDecoder(code).decode(noise(code)).llrs.round(6).tolist(),
    "simulate": lambda code: [point.word for point in cd.simulate(code, sigma=0.8, words=200, seed=0).points],
    "union_bound": lambda code: cd.union_bound(code, sigma=0.8),
    "estimate_layout": lambda code: cd.estimate_layout(code).width,
    "floor_plan": lambda code: str(cd.floor_plan(code)),
    "best_subcode": lambda code: len(cd.best_subcode(code, distance=10, seed=0)),
    "design": lambda code: cd.design(code).to_json(),
    "plan_broadcast": lambda code: cd.plan_broadcast(64, 0.05, 0.1, code=code).error_bound,
}

LONG = {
    "codewords": lambda: cd.codewords(cd.net_code(11, 7)),
    "codewords by SAT": lambda: cd.codewords(cd.net_code(9, 7), method="sat"),
    "count by a join": lambda: cd.count(cd.net_code(9, 3)),
    "count of an array": lambda: cd.count(cd.hypercube_code(21)),
    "count by cases": lambda: cd.count(cd.net_code(11, 6)),
    "count of a stack": lambda: cd.count(cd.hypercube_code(8, 3, k=1)),
    "estimate_count": lambda: cd.estimate_count(cd.hypercube_code(6, 3), seconds=None, precision=1e-5),
    "minimum_distance": lambda: cd.minimum_distance(cd.net_code(16, 10)),
    "maximize": lambda: cd.maximize(cd.incidence_code(cd.projective_space(4, 4), k=(0, 2))),
    "certificate": lambda: cd.minimum_distance(cd.hypercube_code(6, 4), certificate="proof"),
    "classes": lambda: [each.profile for each in cd.classes(cd.hypercube_code(9))],
    "classes by generation": lambda: cd.classes(cd.design_code(1, 20, 2, 3)),
    "count_classes": lambda: cd.count_classes(cd.hypercube_code(17)),
    "stable_states": lambda: cd.stable_states(cd.random_code(36, 30, 12, seed=1)),
    "Encoder": lambda: cd.Encoder(cd.net_code(9, [0, 1, 2, 4])),
    "LagrangeDecoder": lambda: cd.LagrangeDecoder(code := cd.net_code(11, 5)).decode(noise(code, 100_000)),
    "MLDecoder": lambda: cd.MLDecoder(code := cd.net_code(11, 5)).decode(noise(code, 10_000)),
    "SoftDecoder": lambda: cd.SoftDecoder(code := cd.hypercube_code(8)).decode(1000 * noise(code, 10_000)),
    "rare errors": lambda: cd.simulate(cd.net_code(7, 4), sigma=0.3, rare=True, errors=None, words=10**12),
    "simulate": lambda: cd.simulate(cd.net_code(7, 4), sigma=0.1, words=10**12),
    "simulate_broadcast": lambda: cd.simulate_broadcast(
        cd.plan_broadcast(2**16, 0.1, 0.01).protocol, 0.1, trials=10**6
    ),
    "simulate_recall": lambda: cd.simulate_recall(8, 256, 15_000, erased=4, trials=10**9),
    "random_study": lambda: cd.random_study(20, trials=10**5, seed=0),
    "best_subcode": lambda: cd.best_subcode(cd.kwta_code(22, 9), distance=6, seconds=600),
    "search_nets": lambda: cd.search_nets(9, 4),
    "design": lambda: cd.design(cd.net_code(13, 8), seconds=None),
}

OVERSIZED_COMMANDS = [
    "design hypercube:1000x1000x1000x1000",
    "design net:1000000:3",
    "count kwta:99999999999999",
    "count random:100:999999999999:4",
    "mols 1000000",
    "plane 1000003",
    "search 1000000",
    "list hypercube:12x12",
    "stable-states hypercube:20x20",
]
