"""Full disks, kills, changed line ends and very long integers lose nothing."""

import math
import os
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.cli.output import print_json
from codedesign.support.journal import Journal, read_journal
from codedesign.support.outputs import save_outputs
from codedesign.support.storage import replacing, write_text
from tests.disks import files_limited_to, with_windows_line_ends

WRITER = """
import sys
from codedesign.support.storage import replacing
with replacing("file") as file:
    file.write(b"new")
    print(flush=True)
    sys.stdin.read()
"""


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.fixture
def default_digit_limit():
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(4300)
    yield
    assert sys.get_int_max_str_digits() == 4300
    sys.set_int_max_str_digits(before)


@pytest.mark.parametrize("killed", [True, False])
def test_the_next_write_removes_the_draft_of_a_killed_writer_and_no_other(killed):
    Path(".my.draft").touch()
    with subprocess.Popen([sys.executable, "-c", WRITER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        if killed:
            writer.kill()
            writer.wait()
        assert len(names()) > 1
        write_text("other", "text")
    assert names() == [".my.draft", *["file"] * (not killed), "other"]


def test_old_drafts_and_locks_go_and_a_draft_of_this_process_stays():
    for leftover in Path(f".{'a' * 32}.draft"), Path(f".{'b' * 32}-lock.draft"):
        leftover.touch()
        os.utime(leftover, (0, 0))
    with replacing("outer") as file:
        write_text("inner", "text")
        file.write(b"text")
    assert names() == ["inner", "outer"]


def test_on_a_full_disk_no_file_of_a_set_is_replaced():
    save_outputs({Path("small"): b"old", Path("large"): b"old"})
    with files_limited_to(1000), pytest.raises(OSError):
        save_outputs({Path("small"): b"new", Path("large"): bytes(2000)}, force=True)
    assert {name: Path(name).read_bytes() for name in names()} == {"small": b"old", "large": b"old"}


def test_other_line_ends_are_not_other_content():
    save_outputs({Path("file"): b"one\ntwo\n"})
    with_windows_line_ends(Path("file"))
    save_outputs({Path("file"): b"one\ntwo\n"})
    with pytest.raises(cd.InvalidInput, match="something else"):
        save_outputs({Path("file"): b"one two\n"})


def test_a_journal_outlives_a_full_disk_and_other_line_ends():
    with Journal("run", {}) as journal:
        journal.record("before", 1)
        with files_limited_to(1000), pytest.raises(OSError):
            journal.record("lost", [0] * 1000)
        journal.record("after", 2)
    with_windows_line_ends(Path("run"))
    with Journal("run", {}) as journal:
        journal.record("last", 3)
    assert read_journal("run")[1] == {"before": 1, "after": 2, "last": 3}


@pytest.mark.usefixtures("default_digit_limit")
def test_a_very_long_count_is_journalled_and_resumed():
    for _ in range(2):
        assert cd.count(cd.kwta_code(16000), journal="run") == math.comb(16000, 8000)
    with Journal("parts", {}) as journal:
        journal.record("long", math.comb(16000, 8000))
    assert list(read_journal("parts")[1].values()) == [math.comb(16000, 8000)]


@pytest.mark.usefixtures("default_digit_limit")
def test_a_very_long_count_is_printed_and_stored(capsys):
    size = 2**15000
    print_json({"sizes": [1, size], "name": "x"})
    assert capsys.readouterr().out == f'{{"sizes": [1, {Decimal(size)}], "name": "x"}}\n'
    entry = cd.design(cd.ConstraintCode(15000, []), out="out", seconds=5)
    assert cd.read_entry("out").size == entry.size == size and "e4515" in f"{entry}{entry!r}"
    cd.read_catalog("out").to_csv("table.csv")
    assert "e4515" in cd.write_report("out", "site").read_text() and "e4515" in Path("table.csv").read_text()
