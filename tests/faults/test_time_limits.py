"""Every public call that takes `seconds` returns within twice that plus a second."""

import contextlib
import pickle
import time
from functools import lru_cache, partial
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.search import census
from codedesign_solvers.core import clock
from tests.clusters import LOOPBACK_ONLY
from tests.faults.time_limits import BUSY, LARGE, LONG_CODES, calls_taking

LIMITED = calls_taking("seconds")
ON_A_CODE = sorted({*calls_taking("seconds", "code"), "equivalent"} - {"check_certificate", "check_codebook"})
ATTEMPTS = 3


def own_time():
    """Return wall time without compiling, and without this thread's waits for a core where Linux reports them."""
    waited = 0
    with contextlib.suppress(OSError):
        waited = int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e9
    return time.monotonic() - clock.paused - waited


def assert_on_time(build, seconds, refusals=(), **options):
    """A busy machine may also delay the call's other threads, so a late call is tried again, on fresh arguments."""
    times = []
    while len(times) < ATTEMPTS and min(times, default=float("inf")) > 2 * seconds + 1:
        call, started = build(), own_time()
        with contextlib.suppress(cd.OutOfTime, *refusals), pytest.MonkeyPatch.context() as patch:
            patch.setattr(census, "_finished", {})
            call(seconds=seconds, **options)
        times.append(own_time() - started)
    assert min(times) <= 2 * seconds + 1


@pytest.mark.parametrize("name", LIMITED)
def test_each_call_ends_on_time(name):
    assert name in BUSY, f"{name} takes seconds: give it a case in tests/faults/time_limits.py"
    for seconds in 0, 0.2:
        assert_on_time(BUSY[name], seconds)


@pytest.mark.parametrize("seconds", [0, 0.1])
def test_running_out_of_time_never_looks_like_an_answer(seconds):
    for name in "count", "codewords":
        with pytest.raises(cd.OutOfTime):
            BUSY[name]()(seconds=seconds)
    for name in "minimum_distance", "estimate_count":
        result = BUSY[name]()(seconds=seconds)
        assert not result.exact and (result.upper is None or result.lower < result.upper)


@pytest.fixture(scope="module")
def no_workers():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(n_workers=0, processes=False, protocol="tcp", **LOOPBACK_ONLY) as local,
        cd.cluster(local.scheduler_address) as executor,
    ):
        yield executor


@pytest.mark.parametrize("name", calls_taking("seconds", "executor"))
def test_a_scheduler_without_workers(name, no_workers):
    assert_on_time(BUSY[name], 0.3, executor=no_workers)


@lru_cache(maxsize=1)
def pickled(kind):
    """A copy is quicker than building again, and has nothing cached either."""
    return pickle.dumps(LONG_CODES[kind]())


@pytest.mark.slow
@pytest.mark.parametrize("name", ON_A_CODE)
@pytest.mark.parametrize("kind", LONG_CODES)
def test_the_longest_codes(kind, name):
    def build():
        call, code = BUSY[name](), pickle.loads(pickled(kind))
        arguments = [code if isinstance(each, cd.ConstraintCode) else each for each in call.args]
        return partial(call.func, *arguments, **call.keywords)

    assert_on_time(build, 0.5, (cd.TooLarge, cd.InvalidInput))


@pytest.mark.slow
@pytest.mark.parametrize("name", LARGE)
def test_other_large_inputs(name):
    assert_on_time(LARGE[name], 0.5, (cd.DoesNotExist,))


def test_a_long_file_ends_on_time_and_leaves_nothing():
    Path("long").write_bytes(bytes(2**25))
    cd.encode_file("hypercube:12x12", __file__, "warm")
    with pytest.raises(cd.OutOfTime):
        cd.encode_file("hypercube:12x12", "long", "long.cde", seconds=0.05)
    assert sorted(file.name for file in Path().iterdir()) == ["long", "warm"]
