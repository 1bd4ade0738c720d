"""barcodes, assign, soft-decode, and simulate's rare errors and further channels."""

import csv
from pathlib import Path

import numpy as np

import codedesign as cd


def test_from_a_gene_list_to_counts(run):
    Path("genes.csv").write_text("gene,FPKM\nSept2,40\n" + "".join(f"G{n},{n}\n" for n in range(20)))
    outcome = run("barcodes", "genes.csv", "--blanks", 3, "--out", "panel.csv")
    assert outcome.status == 0 and "Sept2" in outcome.err.splitlines()[-1] and "expression on a bit" in outcome.out
    panel = cd.read_codebook("panel.csv")
    assert panel == cd.barcodes("genes.csv", blanks=3) and Path("panel.csv").read_text().startswith("name,id,bit1,")
    assert run("barcodes", "genes.csv", "--blanks", 3, "--json").json["names"] == list(panel.names)
    np.savetxt("reads.csv", 100 + 900.0 * np.vstack([panel[[0, 0, 23]], np.zeros(10)]), delimiter=",")
    assert "--levels" in run("assign", "panel.csv", "reads.csv").err
    counted = run("assign", "panel.csv", "reads.csv", "--levels", "100,1000", "--out", "names.csv", "--json").json
    assert counted["names"] == ["Sept2", "Sept2", "Blank-3", None] and counted["counts"]["Sept2"] == 2
    rows = list(csv.reader(Path("names.csv").read_text().splitlines()))
    assert rows[1] == ["1", "'Sept2", "4.0", "0.0"] and rows[4][:2] == ["4", ""]


def test_a_panel_that_does_not_fit_writes_nothing(run):
    Path("genes.txt").write_text("".join(f"G{n}\n" for n in range(15)))
    outcome = run("barcodes", "genes.txt", "--length", 8, "--out", "panel.csv")
    assert outcome.status and "length 9 would do" in outcome.err and not Path("panel.csv").exists()
    assert "would replace" in run("barcodes", "genes.txt", "--out", "genes.txt", "--force").err


def test_soft_decode(run):
    y = np.array([[900.0, 800, 600, 150], [90, 300, 700, 1100]])
    np.save("reads.npy", y)
    expected = cd.SoftDecoder("kwta:4").decode(y, levels=(100, 1000), sigma=200)
    given = "soft-decode", "kwta:4", "reads.npy", "--levels", "100,1000", "--sigma", 200
    assert run(*given, "--json").json == {"exact": True, "method": "diagram", "llrs": expected.llrs.tolist()}
    assert run(*given, "--extrinsic", "--out", "out.npy").status == run(*given, "--out", "out.csv").status == 0
    assert np.array_equal(np.load("out.npy"), expected.extrinsic)
    np.testing.assert_allclose(cd.read_readings("out.csv", 4).values, expected.llrs, atol=1e-6)
    assert "approximate" in run(*given, "--method", "propagation").err
    assert run(*given, "--k", 4, "--json").json["llrs"][0] == ["inf"] * 4


def test_simulate(run):
    def agrees(options, **arguments):
        printed = run("simulate", "kwta:6", "--decoders", "ml", *options.split(), "--json").json
        return printed["points"] == cd.simulate("kwta:6", decoders="ml", **arguments).rows()

    Path("own.py").write_text("def flips(words, random, p):\n    return words ^ (random.random(words.shape) < p)\n")
    assert agrees("--sigma 0.2 --rare", sigma=0.2, rare=True)
    assert agrees("--one-to-zero 0.1,0.2 --zero-to-one 0.04", one_to_zero=[0.1, 0.2], zero_to_one=0.04)
    assert agrees("--channel own.py:flips --noise 0.1", channel=lambda w, r, p: w ^ (r.random(w.shape) < p), noise=0.1)
    assert "defines no" in run("simulate", "kwta:6", "--channel", "own.py:flops").err
