import csv
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign.formats.table import WORD_FORMATS
from tests.formats_support import HABITS, grid, saved
from tests.oracles import brute_distance

WORDS = ["00110101", "11000011", "01011010", "10101100", "00001111"]
BOOK = cd.Codebook.from_words(WORDS)
BITS = np.asarray(BOOK).astype(int)

FORMS = {
    "bits": grid(BITS, ""),
    "spaced": grid(BITS),
    "groups": grid([(word[:5], word[5:]) for word in WORDS]),
    "signs": grid(2 * BITS - 1),
    "explicit signs": grid(np.where(BITS, "+1", "-1")),
    "float signs": grid(2.0 * BITS - 1, ","),
    "booleans": grid(BITS.astype(bool), ","),
    "named": grid(zip("abcde", WORDS, strict=True), ","),
    "names with commas": grid([(f'"a, {index}"', *row) for index, row in enumerate(BITS)], ","),
    "names like bits": "name,word,weight\n" + grid([(f"1{i % 2}", word, 10) for i, word in enumerate(WORDS)], ","),
    "name last": grid(zip(WORDS, "abcde", strict=True), "\t"),
    "numbered": grid(enumerate(WORDS, 1)),
    "guarded": grid([(f'="{WORDS[0]}"',), *((f"'{word}",) for word in WORDS[1:])]),
    "data frame": ",0,1,2,3,4,5,6,7\n" + grid(np.column_stack([range(5), BITS]), ","),
    "columns moved": grid([[f"bit{point}" for point in range(8)][::-1], *BITS[:, ::-1]], ","),
    "two kinds of heading": "d1,d2,d3,d4,d5,p1,p2,p3\n" + grid(BITS, ","),
    "equal groups": grid([(word[:4], word[4:]) for word in WORDS]),
    "python strings": str(WORDS),
    "python lists": str(BITS.tolist()),
    "sage vectors": str([tuple(row) for row in BITS.tolist()]),
    "gap field": str(BITS.tolist()).replace("0", "0*Z(2)").replace("1", "Z(2)^0"),
    "json": json.dumps({"words": BITS.tolist()}),
    "hex": "$BASE=16\n$N=8\n35C35A\nAC0F\n",
    "hex without length": "$BASE=16\n35\nC3\n5A\nAC\n0F\n",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_words(text):
    assert cd.read_codebook(saved(text)) == BOOK


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("form", ["bits", "spaced", "explicit signs", "named", "hex"])
def test_habits_of_saving_change_nothing(form, habit):
    assert cd.read_codebook(saved(habit(FORMS[form]))) == BOOK


@pytest.mark.parametrize("array", [BITS, BITS.astype(bool), 2.0 * BITS - 1, BITS.reshape(5, 2, 4)])
def test_numpy_files(array):
    np.save("words.npy", array)
    assert cd.read_codebook("words.npy") == BOOK


def test_pickled_arrays_are_not_loaded():
    np.save("words.npy", np.array([[0, None]]), allow_pickle=True)
    with pytest.raises(cd.InvalidInput, match="holds objects"):
        cd.read_codebook("words.npy")


@pytest.mark.parametrize("text", [grid((int(word),) for word in WORDS), grid(enumerate(map(int, WORDS)), ",")])
def test_lost_leading_zeros_need_the_length(text):
    with pytest.raises(cd.InvalidInput, match=r"line 1: .*leading zeros.*--length"):
        cd.read_codebook(saved(text))
    assert cd.read_codebook(saved(text), length=8) == BOOK


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("x1,x2,x3,parity\n0,0,1,1\n0,1,1,0\n", [["001", "011"], ["0011", "0110"]]),
        ("001 010\n100 111\n", [["001", "010", "100", "111"], ["001010", "100111"]]),
        ("{001, 010, 100}", [["001", "010", "100"]]),
    ],
)
def test_the_length_settles_what_a_row_holds(text, readings):
    with pytest.raises(cd.InvalidInput, match="--length 3"):
        cd.read_codebook(saved(text))
    for words in readings:
        assert cd.read_codebook(saved(text), length=len(words[0])) == cd.Codebook.from_words(words)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0011\n010\n1100\n", "line 2: this word has 3 bits, not 4"),
        ("001\n0101\n1100\n", "line 1: this word has 3 bits"),
        ("00x1\n0101\n1100\n", "line 1: '00x1' is not 0 or 1"),
        ("a,b,0011\nc,0101\nd,1100\n", "line 1: 'b' is not 0 or 1"),
        ("0 0 1 1\n0 1 0 2\n1 1 0 0\n", "line 2: '2' is not 0 or 1"),
        ("0,0,1,1\n0,,0,1\n1,1,0,0\n", "line 2: "),
        ("bit0,bit1,bit2\n0,1,\n1,0,\n", "line 2: this word has 2 bits"),
        ("OOO11\n00110\n01100\n", "line 1: 'OOO11' is not 0 or 1"),
        ("a,0,1,x\nb,1,0,y\nc,1,1,0,z\n", "line 3: this row has 5 cells"),
        ("1 -1\n0 1\n-1 1\n", "line 2: '0' is not \\+1 or -1"),
        ("0011,10\n0101,11\n", "line 1: each column of a word must hold one bit"),
        ("1011\n1.10101E+17\n1100\n", "line 2: a spreadsheet has rounded"),
        ("101101110001011000\n1101110001011100\n", "kept only 15 digits"),
        ("1,,1,\n,1,,1\n1,1,,\n", "blank cell"),
        ("1\t\t1\t\n\t1\t\t1\n", "blank cell"),
        ("a,0,1\nb,,\nc,1,0\n", "line 2: "),
        ("[" + "[0,1],\n" * 300, "not closed"),
        ("[" + "[0,1],\n" * 300 + "]\n1 0\n", "line 302: .*outside"),
        ("", "holds no words"),
        ("1 2 3\n1 4 5\n1 6 7\n", "holds no words"),
        ('{"words": ["01", "1"]}', "word 2 is not 2 bits"),
        ('{"format": "codedesign-codebook", "version": 2, "words": []}', "version 2.*upgrade"),
        (b"0011\n\xff\n", "line 2: this is not UTF-8"),
    ],
)
def test_damage_is_refused(text, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.read_codebook(saved(text))


def test_damage_deep_in_a_long_file_names_its_line():
    lines = ["0" * 40 + "1" * 40] * 20_000
    lines[15_000] = lines[0][1:]
    lines[15_001] += "1"
    with pytest.raises(cd.InvalidInput, match="line 15002: this word has 79 bits"):
        cd.read_codebook(saved("title\n" + "\n".join(lines)))


@pytest.mark.parametrize("ending", [each.endings[0] for each in WORD_FORMATS.values()])
@pytest.mark.parametrize(("count", "length"), [(0, 6), (1, 1), (2, 1), (1, 2), (3, 2), (1, 9), (40, 64), (9000, 131)])
def test_round_trip(ending, count, length):
    book = cd.Codebook.from_words(np.random.default_rng(count).integers(0, 2, (count, length)))
    if (ending, count) == (".brouwer", 0):
        with pytest.raises(cd.InvalidInput, match="no words"):
            cd.write_codebook(f"words{ending}", book)
        return
    cd.write_codebook(f"words{ending}", book)
    assert cd.read_codebook(f"words{ending}") == book


def test_the_stored_json_still_opens_and_is_still_written():
    stored = Path(__file__).parents[1] / "stored" / "formats" / "codebook-1.json"
    book = cd.read_codebook(stored)
    assert book == BOOK and not book.complete
    cd.write_codebook("again.json", book)
    assert Path("again.json").read_text() == stored.read_text()


def test_a_spreadsheet_finds_no_formula_and_no_word_in_a_csv():
    cd.write_codebook("words.csv", BOOK, names=["=SUM(A1)", "0011", '# "x", y', "@cmd\n-1", ""])
    rows = list(csv.reader(Path("words.csv").read_text().splitlines()))
    assert [row[0] for row in rows] == ["name", "'=SUM(A1)", "'0011", '# "x", y', "'@cmd -1", ""]
    assert {cell for row in rows[1:] for cell in row[1:]} == {"0", "1"}
    assert cd.read_codebook("words.csv") == BOOK


def test_a_different_file_is_replaced_only_by_force():
    cd.write_codebook("words.txt", BOOK)
    cd.write_codebook("words.txt", BOOK)
    with pytest.raises(cd.InvalidInput, match="force"):
        cd.write_codebook("words.txt", WORDS[:2])
    assert [path.name for path in Path().iterdir()] == ["words.txt"] and cd.read_codebook("words.txt") == BOOK
    cd.write_codebook("words.txt", WORDS[:2], force=True)
    assert Path("words.txt").read_text().split() == WORDS[:2]


@pytest.mark.skipif(not shutil.which("gap"), reason="needs GAP with GUAVA")
def test_guava_reads_the_export_and_agrees():
    book = cd.codewords(cd.net_code(5, classes=3))
    cd.write_codebook("words.g", book)
    script = 'Read("words.g"); Print([WordLength(code), Size(code), MinimumDistance(code)]); QUIT;'
    printed = subprocess.run(["gap", "-q", "-A"], input=script, capture_output=True, text=True, timeout=120).stdout
    assert json.loads(printed[printed.rindex("[") :]) == [25, 130, brute_distance(np.asarray(book))]


@pytest.mark.skipif(not shutil.which("gap"), reason="needs GAP with GUAVA")
def test_gap_loads_no_words_and_any_names():
    cd.write_codebook("none.g", np.zeros((0, 4)))
    cd.write_codebook("named.g", ["01", "10"], names=["#1", 'a "b" \\'])
    script = 'Read("none.g"); Print(words, code); Read("named.g"); Print(List(names, Length), Size(code)); QUIT;'
    printed = subprocess.run(["gap", "-q", "-A"], input=script, capture_output=True, text=True, timeout=120)
    assert "".join(printed.stdout.split()).endswith("[]fail[2,7]2") and "rror" not in printed.stdout + printed.stderr
