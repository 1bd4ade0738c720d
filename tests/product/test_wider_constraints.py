"""Weights, sets and residues in the searches, bounds, graphs and pages, and the refusals of the networks."""

import itertools
import math
from pathlib import Path

import networkx
import numpy as np
import pytest

import codedesign as cd
from codedesign.search.subcode_candidates import _keeps_complements
from tests.oracles import brute_force, wide_code

FORMS = [1, (1, 2), (2, None), (None, 1), {0, 3}, cd.modulo(2), cd.modulo(3, remainder=1), "odd", "half", "0,1,3"]
WEIGHTED = cd.ConstraintCode(4, [([0, 1, 2], 1), ({0: 2, 1: -3, 3: 1}, (0, 1))])


def words_of(code):
    every = np.array(list(itertools.product((0, 1), repeat=code.length)), np.uint8)
    return every[code.contains(every)]


@pytest.mark.parametrize("k", FORMS, ids=str)
def test_rate_bounds_hold_for_every_form_of_k(k):
    for side, dims in (3, 2), (4, 2), (3, 1), (10, 1):
        bounds = cd.rate_bounds(side, dims, k)
        rate = math.log2(len(words_of(cd.hypercube_code(side, dims, k)))) / side**dims
        chain = [bounds.simple_lower or 0, bounds.lower, rate, bounds.upper, bounds.simple_upper]
        assert (np.diff(chain) > -1e-12).all()
        assert dims == 2 or bounds.lower == pytest.approx(rate) == bounds.upper


def test_rate_bounds_of_long_lines():
    assert cd.rate_bounds(10**9, 1, "even").upper == pytest.approx(1 - 1e-9, abs=1e-13)
    exact = math.log2(sum(math.comb(5000, ones) for ones in range(1201))) / 5000
    assert cd.rate_bounds(5000, 1, (0, 1200)).upper == pytest.approx(exact, abs=1e-12)
    for k in 7, (7, None), {-1, 2}, [1, 2]:
        with pytest.raises(cd.InvalidInput, match="k"):
            cd.rate_bounds(6, k=k)


def test_commands_take_every_form_of_k(run):
    assert run("rate-bounds", 8, "--dims", 1, "--k", "even", "--json").json["bounds"][0]["upper"] == pytest.approx(
        7 / 8
    )
    assert run("random-study", "--length", 6, "--constraints", 3, "--trials", 5, "--k", "2..2", "--json").json["k"] == 2
    assert "one sum" in run("random-study", "--k", "even").err


@pytest.mark.parametrize(
    "call", [cd.HopfieldDecoder, cd.LagrangeDecoder, cd.stable_states, cd.estimate_layout, cd.floor_plan]
)
def test_networks_and_layouts_say_why_they_refuse(call):
    with pytest.raises(cd.InvalidInput, match=r"network.*constraint 1 has other weights"):
        call(WEIGHTED)
    with pytest.raises(cd.InvalidInput, match=r"network.*constraint 0 has a set of sums"):
        call(cd.hypercube_code(4, k="even"))


@pytest.mark.parametrize("seed", range(8))
def test_graphs_keep_the_weights(seed):
    code = wide_code(seed)
    matrix, graph = code.system.incidence().astype(int), code.incidence_graph()
    rebuilt = [
        ({point: edge["weight"] for (_, point), edge in graph[node].items()}, k) for node, k in graph.nodes("k") if k
    ]
    assert np.array_equal(words_of(cd.ConstraintCode(code.length, rebuilt)), words_of(code))
    for name, rows in ("overlap", matrix), ("weight", (matrix != 0).astype(int)):
        found = networkx.to_numpy_array(code.constraint_graph(), weight=name)
        assert np.array_equal(np.triu(found), np.triu(rows.T @ rows, 1))


def test_a_codebook_is_checked_against_any_code_and_weights():
    words = words_of(WEIGHTED).tolist()
    assert cd.check_codebook(words, code=WEIGHTED, weight=(1, None)).ok
    assert cd.check_codebook([*words, [1, 0, 0, 0]], code=WEIGHTED).checks[-1][1:] == (
        False,
        f"1 outside the code, the first in row {len(words)}",
    )
    assert not cd.check_codebook(words, code="kwta:5").ok
    assert [cd.check_codebook(["0011", "1111"], weight=k).ok for k in ("even", {2, 4}, 2, 9)] == [1, 1, 0, 0]


def test_complements_are_used_only_where_they_keep_the_code():
    assert _keeps_complements(cd.hypercube_code(4, k="even").system)
    assert _keeps_complements(
        cd.ConstraintCode(5, [({0: 2, 1: -3, 2: 5}, {-3, 2, 7}), (range(5), {0, 1, 4, 5})]).system
    )
    assert not _keeps_complements(cd.hypercube_code(3, k="even").system)
    assert not _keeps_complements(cd.ConstraintCode(2, [({0: 1, 1: 3}, 1)]).system)


@pytest.mark.parametrize("seed", range(20))
def test_best_subcode_is_a_largest_clique(seed):
    code = wide_code(seed)
    words = np.asarray(brute_force(code))
    distance = 3 if len(words) < 60 else code.length // 2 + 2
    if len(words) < 400:
        far = (words[:, None] != words).sum(axis=2) >= distance
        found = cd.best_subcode(code, distance)
        assert found.optimal and len(found) == networkx.max_weight_clique(networkx.Graph(far), None)[1]


def test_best_subcode_of_parity_codes():
    assert len(cd.best_subcode(cd.kwta_code(8, "even"), 4)) == 16  # the extended Hamming code
    found = cd.best_subcode(long := cd.hypercube_code(7, k="even"), 8, None, effort=0.2)
    assert len(found) > 50 and long.contains(found).all() and not found.optimal


@pytest.mark.parametrize("k", ["even", {0, 1, 4}, (3, None)], ids=str)
def test_nets_are_searched_with_every_form_of_k(k, run):
    for entry in cd.search_nets(4, 3, k):
        words = words_of(entry.code)
        apart = (words[:, None] != words).sum(axis=2)
        assert (entry.size, entry.distance) == (len(words), apart[apart > 0].min())
    assert run("search", 3, "--classes", 2, "--k", "0,2", "--json").json["entries"][0]["size"] == 16


def test_files_are_stored_in_a_weighted_code():
    code = cd.ConstraintCode(16, [({point: point + 1 for point in range(16)}, cd.modulo(17))])
    Path("plain").write_bytes(bytes(range(256)))
    assert cd.encode_file(code, "plain", "stored").bits == 11  # of 3,856 words
    with pytest.raises(cd.InvalidInput, match="another code"):
        cd.decode_file(cd.kwta_code(16, cd.modulo(17)), "stored", "back")
    cd.decode_file(code, "stored", "back")
    assert Path("back").read_bytes() == bytes(range(256))


def test_pages_and_plots_show_wider_constraints():
    entry = cd.design(WEIGHTED)
    page = (cd.write_report([entry], "site").parent / f"{entry.stem}.html").read_text()
    assert "2 x0 - 3 x1 + x3" in page and "1 × 0..1 of 3 weighted" in page and "Floor plan" not in page
    figure = cd.plot_error_curves(cd.simulate(WEIGHTED, sigma=[0.5, 1], decoders="ml", words=100, seed=0))
    assert "union bound" in figure.axes[0].get_legend_handles_labels()[1]


def test_blocks_with_weights_are_refused():
    with pytest.raises(cd.InvalidInput, match="no weights"):
        cd.incidence_code([{0: 1, 1: 2}, {1: 1, 2: 1}], k=1)
