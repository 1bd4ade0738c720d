from decimal import Decimal

import pytest

from codedesign.papers.comparison import Comparison, Corrected, Finding, Quoted, Sampled
from codedesign.papers.errata import Erratum

SWAPPED = Corrected(86_400, 43_200, Erratum.SWAPPED_SIZES)


@pytest.mark.parametrize(
    ("expected", "computed", "status"),
    [
        (90, 90, "agrees"),
        (64_339_296_875, 64_339_296_876, "differs"),
        (4, None, "differs"),
        (Decimal("0.406"), 0.40574, "agrees"),
        (Decimal("0.4060"), 0.40574, "differs"),
        (Decimal("0.406"), float("nan"), "differs"),
        (Decimal("1.17e11"), 116_963_796_250, "agrees"),
        (Decimal("1.17e11"), 116_463_796_250, "differs"),
        (270, Sampled(279, 204, 432), "agrees"),
        (200, Sampled(279, 204, 432), "differs"),
        (True, Finding(True, ""), "agrees"),
        (True, Finding(False, ""), "differs"),
        (SWAPPED, 43_200, "erratum"),
        (SWAPPED, 43_201, "differs"),
        (SWAPPED, 86_400, "differs"),
        (None, 5, "not compared"),
        (Quoted(4), 5, "not compared"),
    ],
)
def test_status(expected, computed, status):
    assert Comparison(expected, computed).status == status


@pytest.mark.parametrize(
    ("expected", "inside", "outside", "tolerance"),
    [
        (90, 90, 91, "exact"),
        (SWAPPED, 43_200, 43_201, "exact"),
        (0.5, 0.5 + 0.9e-9, 0.5 + 1.1e-9, "± 10⁻⁹"),
        (Decimal("0.406"), 0.40649, 0.40651, "± 0.0005"),
        (Decimal("1.17e11"), 117_499_999_999, 117_500_000_001, "± 500,000,000"),
        (Corrected(1, Decimal("0.02"), Erratum.MULTISETS), 0.0249, 0.0251, "± 0.005"),
        (Decimal("95.6"), Sampled(96, 95.64, 97), Sampled(96, 95.66, 97), "in the range ± 0.05"),
        (True, Finding(True, "", "under half"), Finding(False, "", "under half"), "under half"),
    ],
)
def test_the_stated_tolerance_is_the_one_applied(expected, inside, outside, tolerance):
    near, far = Comparison(expected, inside), Comparison(expected, outside)
    assert near.tolerance == far.tolerance == tolerance
    assert near.status != far.status == "differs"
