import itertools
import threading
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.support.journal import Journal, read_journal
from codedesign.support.parallel import run_parts
from codedesign.support.storage import replacing
from codedesign_solvers.core import UNLIMITED


def test_a_failed_write_leaves_the_old_file():
    Path("file").write_text("old")
    with pytest.raises(OSError, match="full"), replacing("file") as file:
        file.write(b"new")
        raise OSError("the disk is full")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("file", "old")]


def test_a_version_1_journal_opens_without_its_torn_line():
    Path("run").write_text(
        '{"format": "codedesign-journal", "version": 1, "job": {"a": 1}}\n{"key": "x", "value": 5}\n{"k'
    )
    with Journal("run", {"a": 1}) as journal:
        assert journal.done == {"x": 5}
        journal.record("y", 6)
    assert read_journal("run") == ({"a": 1}, {"x": 5, "y": 6})


@pytest.mark.parametrize("text", ["notes", "notes\n", '{"format": "codedesign-journal", "version": 2, "job": {}}\n'])
def test_another_file_is_never_taken_for_a_journal(text):
    Path("run").write_text(text)
    with pytest.raises(cd.InvalidInput), Journal("run", {}):
        pass
    assert Path("run").read_text() == text


def test_a_journal_has_one_writer():
    with Journal("run", {}), pytest.raises(cd.InvalidInput, match="another run"), Journal("run", {}):
        pass


def test_parts_come_in_order_and_may_be_endless():
    assert list(itertools.islice(run_parts(abs, itertools.count(-5), workers=3), 7)) == [5, 4, 3, 2, 1, 0, 1]


def test_a_part_stops_once_nobody_waits_for_it():
    started, stopped = threading.Event(), threading.Event()

    def work(part):
        if part:
            started.set()
            while not UNLIMITED.expired:
                pass
            stopped.set()

    results = run_parts(work, [0, 1], workers=2)
    next(results)
    started.wait()
    results.close()
    assert stopped.wait(30)
