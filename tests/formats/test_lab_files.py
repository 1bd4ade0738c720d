"""Gene lists and readings."""

from pathlib import Path

import numpy as np
import pytest

import codedesign as cd


def saved(text):
    Path("given.csv").write_bytes(text.encode())
    return "given.csv"


@pytest.mark.parametrize(
    ("text", "levels", "ids"),
    [
        ("Actb\nSept2\n\nH2-K1\n", None, None),
        ("\ufeffGene name\r\nActb\r\n'Sept2\r\nH2-K1", None, None),
        ("Actb, Sept2, H2-K1\n", None, None),
        ("1. Actb\n2. Sept2\n3. H2-K1\n", None, None),
        ("Actb 900\nSept2 0\nH2-K1 12.5\n", [900, 0, 12.5], None),
        ("Cortex panel\n\ngene;mean TPM;note\nActb;900;high\nSept2;0;\nH2-K1;12,5;\n;;\n", [900, 0, 12.5], None),
        (",FPKM\nActb,900\nSept2,0\nH2-K1,1.25e1\n", [900, 0, 12.5], None),
        ("gene_id\tsymbol\tprobes\nE1\tActb\t48\nE2\tSept2\t48\nE3\tH2-K1\t30\n", None, ["E1", "E2", "E3"]),
    ],
)
def test_gene_lists(text, levels, ids):
    assert cd.read_genes(saved(text))[:3] == (["Actb", "Sept2", "H2-K1"], levels, ids)


def test_the_column_of_levels_can_be_chosen():
    path = saved("gene,TPM liver,TPM brain\nActb,1,2\n")
    assert cd.read_genes(path, expression="TPM brain").expression == [2]
    assert cd.read_genes(path, expression="none").expression is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no genes"),
        ("gene\n", "no genes"),
        ("Actb\n2-Sep\n", "line 2.*spreadsheet"),
        ("gene\n2.31E+19\n", "spreadsheet"),
        ("gene,TPM\nActb,\n", "line 2.*number"),
        ("gene,TPM\nActb,3\nTotal,3\n", "line 3.*summary"),
        ("gene,TPM\n,3\n", "no name"),
        ('gene,TPM\nActb,"1,234"\n', "thousands"),
        ("gene,TPM,FPKM\nActb,1,2\n", "--expression"),
        ("My cortex panel\nActb\nSst\n", "line 1"),
        ("Actb,Sst\nVip,Gad1\n", "line 1"),
    ],
)
def test_bad_gene_lists(text, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.read_genes(saved(text))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("1.5 -2 .25\n0 1 1e3\n", None),
        ("Run 4 of the assay\n0,1,2\n1.5,-2,0.25\n\n0,1,1000 # bright\n", None),
        ("a;b;c\r\n1,5;−2;0,25\r\n0;1;1000\r\n;;\r\n", None),
        ("id,x,y,a,b,c\n7,0.1,0.2,1.5,-2,0.25\n8,0.3,0.4,0,1,1000\n", ["7", "8"]),
        ('"s, 1",1.5,-2,0.25\ns2,0,1,1000\n', ["s, 1", "s2"]),
    ],
)
def test_readings(text, labels):
    readings = cd.read_readings(saved(text), 3)
    assert (readings.values.tolist(), readings.labels) == ([[1.5, -2, 0.25], [0, 1, 1000]], labels)


def test_bits_and_arrays():
    for text in "0110\n1001\n", "0,1,1,0\n1,0,0,1\n", "read,barcode\nr1,0110\nr2,1001\n":
        values = cd.read_readings(saved(text), 4).values
        assert values.dtype == np.uint8 and values.tolist() == [[0, 1, 1, 0], [1, 0, 0, 1]]
    np.save("pages.npy", np.arange(8, dtype=np.uint16).reshape(2, 2, 2))
    assert cd.read_readings("pages.npy", 4).values.tolist() == [[0, 1, 2, 3], [4, 5, 6, 7]]
    with pytest.raises(cd.InvalidInput, match="rows of 3"):
        cd.read_readings("pages.npy", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,c\n", "no readings"),
        ("5,2,3,4\n", "4 cells"),
        ("5,2,3\n5,2\n", "line 2"),
        ("5,2,3\n5,2,3,4\n", "line 2"),
        ("5,nan,3\n5,2,3\n", "line 1.*nan"),
        ("nan,nan,nan\n5,2,3\n", "line 1.*nan"),
        ("5,2,3\n5,,3\n", "line 2"),
        ("id,a,b,c\n7,5,3,\n", "4 headings"),
        ("id,a,b,c\ns,5,3,2\nTotal,5,3,2\n", "summary"),
        ("id,a,b\n1,5,3\n", "2 columns"),
    ],
)
def test_bad_readings(text, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.read_readings(saved(text), 3)
