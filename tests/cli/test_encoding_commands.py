import json
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign.coding import container

STORED = Path(__file__).parents[1] / "stored" / "encoded-v1.cde"
TEXT = b"Every row and every column is balanced.\n"


@pytest.mark.parametrize("size", [0, 1, 95, 5000])
@pytest.mark.parametrize("code", ["hypercube:12x12", "net:5:3"])
def test_round_trip(run, code, size, monkeypatch):
    monkeypatch.setattr(container, "_CHUNK_CELLS", 5000)
    Path("plain").write_bytes(data := np.random.default_rng(size).bytes(size))
    written = run("encode", code, "plain", "coded", "--json").json
    assert written == run("decode", code, "coded", "back", "--json").json
    assert Path("back").read_bytes() == data and written["words"] == -(-8 * size // written["bits"])


def test_the_stored_file_decodes_and_is_written_again(run):
    assert run("decode", "hypercube:6x6", STORED, "plain").status == 0 and Path("plain").read_bytes() == TEXT
    assert run("encode", "hypercube:6x6", "plain", "coded").status == 0
    assert Path("coded").read_bytes() == STORED.read_bytes()


def test_all_damage_is_corrected_or_refused():
    code, stored = cd.hypercube_code(6), STORED.read_bytes()
    first = stored.index(b"\n") + 1
    flipped = [stored[:at] + bytes([stored[at] ^ 1]) + stored[at + 1 :] for at in range(len(stored))]
    in_a_word = flipped[first:-40]
    swapped = stored[:first] + stored[first + 5 : first + 10] + stored[first : first + 5] + stored[first + 10 :]
    for damaged in [*flipped, *(stored[:end] for end in range(0, len(stored), 5)), stored + b"\0", swapped]:
        Path("coded").write_bytes(damaged)
        if damaged in in_a_word:
            assert cd.decode_file(code, "coded", "plain").whole and Path("plain").read_bytes() == TEXT
            Path("plain").unlink()
            continue
        with pytest.raises(cd.InvalidInput):
            cd.decode_file(code, "coded", "plain")
        assert [path.name for path in Path().iterdir()] == ["coded"]


def test_pages_go_out_and_readings_come_back(run):
    Path("plain").write_bytes(10 * TEXT)
    assert run("encode", "hypercube:24x24", "plain", "coded", "--pages", "pages.npy", "--json").json["words"] == 8
    light = 100 + 800.0 * np.load("pages.npy")
    light[2, 3, 4] = 1000 - light[2, 3, 4]
    np.savetxt("light.csv", light.reshape(8, -1), delimiter=",")
    decode = "decode", "hypercube:24x24", "coded", "back", "--levels", "100,900", "--force", "--pages"
    assert run(*decode, "light.csv", "--json").json["corrected"] == [2] and Path("back").read_bytes() == 10 * TEXT
    light[5] = 100
    np.save("light.npy", light.astype(np.uint16))
    refused = run(*decode, "light.npy", "--json")
    assert (refused.status, json.loads(refused.out)["lost"], Path("back").read_bytes()) == (2, [5], 10 * TEXT)
    saved = run(*decode, "light.npy", "--partial")
    assert saved.status == 1 and "1 of 8 pages could not be recovered (5)" in saved.err
    assert "--pages" in run("decode", "hypercube:24x24", "light.npy", "other").err


@pytest.mark.parametrize(
    ("name", "code", "options"),
    [("array", ["hypercube:24x24"], []), ("stream", ["window:200:32", "--k", "12..18"], ["--stream"])],
)
def test_stored_guided_files_decode_and_are_written_again(run, name, code, options):
    stored = STORED.with_name(f"encoded-v2-{name}.cde")
    assert run("decode", *code, stored, "plain").status == 0 and Path("plain").read_bytes() == 5 * TEXT
    assert run("encode", *code, "plain", "coded", *options).status == 0
    assert Path("coded").read_bytes() == stored.read_bytes()


def test_refusals_say_why(run):
    stored = STORED.read_bytes()
    Path("newer").write_bytes(stored.replace(b'"version": 1', b'"version": 3'))
    Path("hit").write_bytes(stored[:-45] + bytes(5) + stored[-40:])
    for arguments, message in [
        (
            ["decode", "hypercube:6x6", "--k", 2, STORED, "plain"],
            "another code, of length 36 and named 'hypercube:6x6'",
        ),
        (["decode", "hypercube:6x6", "newer", "plain"], "format version 3"),
        (["decode", "hypercube:6x6", "hit", "plain"], "could not be recovered (17)"),
        (["decode", "hypercube:6x6", __file__, "plain"], "not written by"),
        (["decode", "hypercube:6x6", STORED, "hit"], "--force"),
        (["encode", "hypercube:6x6", "missing", "coded"], "missing"),
        (["encode", "kwta:4", "--k", 4, "hit", "coded"], "stores no bits"),
        (["sample", "hypercube:30x30"], "--approximate"),
    ]:
        outcome = run(*arguments)
        assert outcome.status == 2 and message in outcome.err
    assert sorted(path.name for path in Path().iterdir()) == ["hit", "newer"]
    assert run("decode", "hypercube:6x6", STORED, "hit", "--force").status == 0


def test_a_codebook_is_named_by_its_set_of_words():
    Path("plain").write_bytes(TEXT)
    cd.encode_file(cd.Codebook.from_words(["000", "011", "101", "110"]), "plain", "coded")
    cd.decode_file(cd.Codebook.from_words(["110", "101", "011", "000"]), "coded", "back")
    assert Path("back").read_bytes() == TEXT
    with pytest.raises(cd.InvalidInput, match="another code"):
        cd.decode_file(cd.Codebook.from_words(["000", "011", "101", "111"]), "coded", "other")


def test_sample(run):
    exact = run("sample", "net:5:3", "--count", 4, "--seed", 1, "--json").json
    assert exact["exact"] and cd.net_code(5, classes=3).contains(exact["words"]).tolist() == [True] * 4
    rough = run("sample", "hypercube:24x24", "--approximate")
    assert rough.out.strip() in cd.hypercube_code(24) and "approximately" in rough.err
