import csv
import subprocess
import sys
import time
from pathlib import Path

import pytest

import codedesign as cd
from codedesign.catalog import build
from tests.clusters import cluster_that_loses_a_worker


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).glob("*/[!.]*")}


def wait_until(happened, still_running):
    while not happened():
        assert still_running()
        time.sleep(0.002)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    cd.build_catalog(folder, max_length=9, workers=1)
    return folder


def test_a_built_catalog_verifies(built):
    catalog = cd.read_catalog(built)
    (subcode,) = catalog.filter(family="subcode")
    assert (subcode.name, subcode.size, subcode.largest_at) == ("kwta:8 at distance 4", 14, 4)
    assert all(entry.decoder and entry.broadcast for entry in catalog.filter(min_size=2))
    assert cd.verify(built)


def test_threads_give_the_same_files_and_a_rerun_makes_only_what_is_missing(built, monkeypatch):
    cd.build_catalog("out", max_length=9, workers=3)
    assert contents("out") == contents(built)
    (lost,) = Path("out").glob("hypercube/hypercube-3x3-*.json")
    lost.unlink()
    (failure,) = [check for check in cd.verify("out", quick=True).checks if not check.ok]
    assert failure.claim == "entries" and "(hypercube:3x3)" in failure.detail
    made, make = [], build._make
    monkeypatch.setattr(build, "_make", lambda task: made.append(task.name) or make(task))
    cd.build_catalog("out", max_length=9)
    assert made == ["hypercube:3x3"]
    assert contents("out") == contents(built)


@pytest.mark.slow
def test_a_killed_build_resumes(built):
    with subprocess.Popen([sys.executable, "-m", "codedesign", "catalog", "build", "out", "--max-length=9"]) as run:
        wait_until(lambda: any(Path("out").glob("*/*.json")), lambda: run.poll() is None)
        run.kill()
    assert len(contents("out")) < len(contents(built))
    cd.build_catalog("out", max_length=9)
    assert contents("out") == contents(built)


@pytest.mark.slow
def test_a_dask_worker_killed_in_mid_run_changes_nothing(built):
    with cluster_that_loses_a_worker() as executor:
        cd.build_catalog("out", max_length=9, executor=executor)
    assert contents("out") == contents(built)


def test_filters(built):
    catalog = cd.read_catalog(built)
    assert [entry.name for entry in catalog.filter(length=9, family="hypercube", min_rate=0.2)] == ["hypercube:3x3"]
    assert {entry.distance for entry in catalog.filter(max_length=8, min_distance=6)} == {8}
    assert len(catalog.filter()) == len(catalog)
    with pytest.raises(cd.InvalidInput, match="min_distance"):
        catalog.filter(min_distance="far")


def test_csv_keeps_names_as_text_and_spares_other_files():
    cd.design(cd.hypercube_code(4), out="out", name="=1+1")
    cd.read_catalog("out").to_csv("codes.csv")
    (row,) = csv.DictReader(Path("codes.csv").read_text().splitlines())
    assert (row["name"], row["size"], row["distance"]) == ("'=1+1", "90", "4")
    with pytest.raises(cd.InvalidInput, match="force"):
        cd.read_catalog("out").filter(length=9).to_csv("codes.csv")
