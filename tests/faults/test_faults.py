"""Faults that users of neighbouring tools report, tried across the whole public interface."""

import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import codedesign as cd
from tests.faults.calls import LONG, ON_ANY_CODE, OVERSIZED_COMMANDS
from tests.faults.interrupts import seconds_to_stop

SMALL = cd.net_code(5, classes=3)
DEGENERATE = {
    "contradictory": cd.ConstraintCode(3, [([0, 1], 3)]),
    "empty net": cd.net_code(4, classes=5),
    "one word": cd.hypercube_code(3, k=0),
    "one point": cd.ConstraintCode(1, [([0], 1)]),
    "no constraints": cd.ConstraintCode(3, []),
    "no points in a constraint": cd.ConstraintCode(2, [([], 0)]),
}


@pytest.mark.parametrize("code", DEGENERATE.values(), ids=DEGENERATE)
@pytest.mark.parametrize("name", ON_ANY_CODE)
def test_degenerate_codes_give_a_result_or_a_clear_error(name, code):
    try:
        result = ON_ANY_CODE[name](code)
    except cd.InvalidInput as error:
        assert len(str(error).split()) >= 5
    else:
        assert "nan" not in repr(result)


@pytest.mark.parametrize("name", ON_ANY_CODE)
@pytest.mark.parametrize("wrong", [7, "no such code", {"length": 3}])
def test_what_is_not_a_code_gets_our_own_error(name, wrong):
    with pytest.raises(cd.InvalidInput):
        ON_ANY_CODE[name](wrong)


def test_a_free_point_doubles_the_code_and_makes_the_distance_1():
    entry = cd.design(cd.ConstraintCode(26, SMALL.constraints))
    assert (entry.size, entry.distance) == (260, 1)


def test_other_bounds_or_isolated_points_are_not_equivalent():
    assert not cd.equivalent(cd.hypercube_code(4, k=2), cd.hypercube_code(4, k=(1, 2)))
    assert not cd.equivalent(SMALL, cd.ConstraintCode(26, SMALL.constraints))


def answer(name):
    return ON_ANY_CODE[name](SMALL)


def test_calls_from_several_threads():
    names = list(ON_ANY_CODE) * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, names)) == list(map(answer, names))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_calls_from_a_process_pool(method):
    expected = list(map(answer, ON_ANY_CODE))
    cd.projective_plane(9)  # building a field has been seen to kill forked workers
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map_async(answer, ON_ANY_CODE).get(300) == expected


@pytest.fixture
def python_handles_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # OR-Tools, a peer in other tests, removes the handler


@pytest.mark.slow
@pytest.mark.usefixtures("python_handles_ctrl_c")
@pytest.mark.parametrize("name", LONG)
def test_ctrl_c_leaves_the_call_usable(name):
    assert seconds_to_stop(LONG[name], after=1) is not None
    assert seconds_to_stop(LONG[name], after=0.5) is not None
    assert cd.design(SMALL).size == len(cd.codewords(SMALL, method="sat")) == 130


@pytest.mark.usefixtures("python_handles_ctrl_c")
def test_ctrl_c_inside_the_sat_solver():
    assert seconds_to_stop(LONG["codewords by SAT"], after=0.3) is not None
    assert len(cd.codewords(SMALL, method="sat")) == 130


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with ulimit")
@pytest.mark.parametrize("command", OVERSIZED_COMMANDS)
def test_oversized_requests_are_refused_under_a_memory_cap(command):
    script = f'ulimit -d 2000000; "$0" -m codedesign {command}'
    outcome = subprocess.run(["bash", "-c", script, sys.executable], capture_output=True, text=True, timeout=300)
    assert outcome.returncode == 2
    assert "Traceback" not in outcome.stderr
    assert "out of memory" not in outcome.stderr


def test_starting_imports_nothing_heavy():
    script = "import sys, codedesign.cli.main as main; main.build_app(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "numba", "scipy", "sympy", "galois", "matplotlib", "pydantic"} & set(loaded)
