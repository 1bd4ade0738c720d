import numpy as np
import pytest

import codedesign as cd
from codedesign.codes.orbits import orbit_union
from tests.formats_support import saved


def strings(text, name="file.txt", **options):
    return ["".join(map(str, word)) for word in cd.read_codebook(saved(text, name), **options)]


def test_coordinate_0_is_the_rightmost_bit():
    assert strings("$EXEC orbit\n(0,1,2)\n..\n10001\n..\n") == ["10001", "10010", "10100"]


def test_psl_2_23_makes_the_octads():
    shift = ",".join(map(str, range(23)))
    inversion = "(0,23)" + "".join(f"({x},{y})" for x in range(1, 23) if x < (y := -pow(x, -1, 23) % 23))
    octad = sum(1 << point for point in (0, 2, 4, 5, 6, 10, 11, 23))
    check = cd.check_codebook(cd.read_codebook(saved(f"$EXEC orbit\n({shift})\n{inversion}\n..\n{octad:024b}\n")))
    assert (check.size, check.distance.value, check.weights) == (759, 8, {8: 759})


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ("", {"1001001", "0010011", "0100110", "1001100", "0011001", "0110010", "1100100"}),
        ("3", {"1001001", "0100101", "0010011"}),
        ("1 2", {"1001001", "1000110"}),
        ("4", {"1001001", "1100001", "0110001", "0011001"}),
    ],
)
def test_cycles_run_from_the_left_and_the_last_size_repeats(sizes, expected):
    assert set(strings(f"$EXEC cycle {sizes}\n100 100 1\n")) == expected


def test_hexadecimal_without_a_length_needs_evidence_of_it():
    text = "$BASE=16\n13\n0E\n"
    with pytest.raises(cd.InvalidInput, match=r"leading zeros.*--length"):
        strings(text)
    assert strings(text, "a5.4.3.2H") == ["10011", "01110"]
    assert strings(text, length=6) == ["010011", "001110"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("$BASE=16\n$N=5\n130E1\n", "line 3: these 5 digits"),
        ("$BASE=16\n$N=5\n13\n2E\n", "line 4: the word 2E has more than 5 bits"),
        ("$BASE=16\n$N=5\n1G\n", "line 3: expected hexadecimal"),
        ("$EXEC touch ran\n0011\n", "line 1: .* is not understood"),
        ("$EXEC orbit\n(0,4)\n..\n0011\n", "line 2: a permutation may name"),
        ("$EXEC orbit\n(0,1\n..\n0011\n", "line 2: expected a permutation"),
        ("$EXEC cycle 5\n0011\n", "line 1: the cycles cover 5 bits"),
        ("$EXEC cycle\n0011\n011\n", "line 3: expected a word of 4 bits"),
    ],
)
def test_damage_is_refused(text, message):
    with pytest.raises(cd.InvalidInput, match=message):
        strings(text)


def test_a_huge_orbit_is_refused():
    with pytest.raises(cd.TooLarge, match="500,000 words"):
        strings(f"$EXEC orbit\n({','.join(map(str, range(60)))})\n(0,1)\n..\n{'01' * 30}\n")


@pytest.mark.parametrize("seed", range(20))
def test_orbits_match_a_plain_search(seed):
    random = np.random.default_rng(seed)
    seeds = random.integers(0, 2, (2, 9))
    generators = [random.permutation(9) for _ in range(seed % 3)]
    reached = frontier = set(map(tuple, seeds))
    while frontier := {tuple(np.take(word, images)) for word in frontier for images in generators} - reached:
        reached = reached | frontier
    assert list(map(tuple, orbit_union(cd.Codebook.from_words(seeds), generators))) == sorted(reached)
