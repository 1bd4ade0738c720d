import subprocess
import sys

import numpy as np
import pytest

from codedesign.designs.existence import MAX_ORDER
from codedesign.designs.fields import _powers_in_extension, field, prime_power


@pytest.mark.parametrize("order", [2, 3, 4, 7, 8, 9, 16, 25, 27, 31])
def test_tables_agree_with_galois(order):
    ours = field(order)
    x = pytest.importorskip("galois").GF(order, compile="python-calculate").elements
    assert np.array_equal(ours.add, np.asarray(x[:, None] + x))
    assert np.array_equal(ours.multiply, np.asarray(x[:, None] * x))


@pytest.mark.slow
def test_every_extension_field_has_the_conway_polynomial():
    galois = pytest.importorskip("galois")
    for order in range(4, MAX_ORDER + 1):
        prime, degree = prime_power(order) or (0, 0)
        if degree > 1:
            lower_terms = -np.array(galois.conway_poly(prime, degree).coeffs[:0:-1].tolist()) % prime
            powers = _powers_in_extension(prime, degree)
            assert powers[1] == prime and powers[degree] == lower_terms @ prime ** np.arange(degree)
            assert sorted(powers) == list(range(1, order))


def test_constructions_import_neither_galois_nor_numba():
    script = (
        "import sys, codedesign as cd; cd.net(9); cd.projective_plane(8); print({'galois', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_prime_powers():
    expected = [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29, 31, 32]
    assert [n for n in range(1, 33) if prime_power(n)] == expected
