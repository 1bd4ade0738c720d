import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from tests import reference
from tests.oracles import brute_force, irregular_code, shuffled


@pytest.mark.parametrize(
    "row", reference.rows_with("size", lambda row: row["size"] < 1_200_000, lambda row: row["size"] > 400_000)
)
def test_reference_codes(row):
    code = reference.build(row)
    book = cd.codewords(code)
    assert book.complete
    assert len(np.unique(book.packed.view(f"V{8 * book.packed.shape[1]}"))) == len(book) == row["size"]
    assert code.contains(book).all()


@pytest.mark.parametrize("method", ["auto", "sat"])
def test_irregular_codes_match_brute_force_in_order(method):
    for seed in range(150):
        code = irregular_code(seed, 12 if method == "auto" else 9)
        assert np.array_equal(cd.codewords(code, method=method), brute_force(code)), seed


@pytest.mark.parametrize(
    "code",
    [shuffled(cd.net_code(5, 3)), cd.hypercube_code(3, 4, k=1), cd.kwta_code(130, k=1), cd.net_code(5, 4, k=(0, 1))],
    ids=repr,
)
def test_sat_agrees_word_for_word(code):
    assert cd.codewords(code) == cd.codewords(code, method="sat")


@pytest.mark.parametrize("method", ["auto", "sat"])
def test_faults_known_from_other_tools(method):
    def size(*arguments):
        return len(cd.codewords(cd.ConstraintCode(*arguments), method=method))

    assert size(6, [([0, 2, 4], 1), ([0, 1, 3], 1), ([1, 3, 5], 2)]) == 4
    assert size(3, [([0, 1, 2], (0, 9))]) == 8
    assert size(4, [([0, 1, 2], 1)]) == 6
    assert size(3, [([0, 1, 2], 4)]) == 0


@pytest.mark.parametrize(("limit", "complete"), [(0, False), (129, False), (130, True), (np.int64(131), True)])
def test_limit(limit, complete):
    book = cd.codewords(cd.net_code(5, 3), limit=limit)
    assert (len(book), book.complete) == (min(limit, 130), complete)


@pytest.mark.slow
@pytest.mark.parametrize("code", [cd.hypercube_code(20), cd.hypercube_code(6, 3), cd.net_code(11, 3)], ids=repr)
def test_first_words_of_codes_that_cannot_be_listed(code):
    book = cd.codewords(code, limit=5)
    assert len(np.unique(book, axis=0)) == 5
    assert code.contains(book).all()
    assert book == cd.codewords(code, limit=5)


def test_a_stream_holds_the_same_words():
    code = cd.net_code(7, 4)
    batches = list(cd.stream(code, batch=1000))
    assert max(map(len, batches)) <= 1000
    assert np.array_equal(np.unique(np.concatenate(batches), axis=0), cd.codewords(code))


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="reads the peak memory from /proc")
def test_streaming_7x7_takes_little_memory():
    script = "import codedesign as cd; print(sum(map(len, cd.stream(cd.hypercube_code(7)))))"
    script += "; print(open('/proc/self/status').read())"
    report = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert int(report[0]) == 68_938_800
    assert int(report[report.index("VmHWM:") + 1]) < 500_000


@pytest.mark.parametrize(
    "code", [cd.hypercube_code(8), cd.hypercube_code(6, 3), cd.kwta_code(200), cd.hypercube_code(20, 3)], ids=repr
)
def test_a_listing_that_cannot_fit_is_refused(code):
    with pytest.raises(cd.TooLarge, match=r"limit.*stream.*count"):
        cd.codewords(code)


def test_a_long_code_whose_rows_and_columns_disagree_is_empty():
    assert len(cd.codewords(cd.array_code((60, 80), k=10))) == 0


def test_a_long_code_with_few_words_is_listed():
    sliding = [(range(start, start + 4), 2) for start in range(5000)]
    assert len(cd.codewords(cd.ConstraintCode(5003, sliding))) == 6


def test_running_out_of_time_is_not_an_empty_code():
    with pytest.raises(cd.OutOfTime):
        cd.codewords(cd.net_code(11, 7), seconds=0.05)


def test_parts_give_one_result_anywhere_and_resume():
    code = cd.net_code(9, 6)
    expected = cd.codewords(code, workers=1)
    with ThreadPoolExecutor(3) as pool:
        assert cd.codewords(code, executor=pool, journal="run") == expected
    whole = Path("run").read_bytes()
    Path("run").write_bytes(whole[: len(whole) // 2])
    assert cd.codewords(code, journal="run") == expected
    assert Path("run").read_bytes() == whole
    with pytest.raises(cd.InvalidInput, match="another code"):
        cd.codewords(cd.net_code(9, 7), journal="run")


@pytest.mark.parametrize("arguments", [{"limit": -1}, {"limit": 1.5}, {"method": "fast"}, {"seconds": -1}])
def test_bad_arguments(arguments):
    with pytest.raises(cd.InvalidInput, match=next(iter(arguments))):
        cd.codewords(cd.kwta_code(4), **arguments)
