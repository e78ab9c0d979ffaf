import numpy as np
import pandas as pd
import pytest

from handrail.model.errors import HandrailError
from handrail.study.tables.columns import (
    binned_by_cuts,
    binned_by_edges,
    check_edges,
    quantile_cuts,
    width_cuts,
)


def binned_by_quantiles(numbers, bins):
    return binned_by_cuts(numbers, quantile_cuts(numbers, bins))


def binned_by_width(numbers, bins):
    return binned_by_cuts(numbers, width_cuts(numbers, bins))


def codes(binning, values, how):
    return binning(pd.Series(values, dtype=float, name="height"), how).cat.codes.tolist()


def test_d4_edges_are_closed_on_the_left_and_an_outsider_is_reported():
    assert codes(binned_by_edges, [0, 10, 20, None], [0, 10, 20]) == [0, 1, 1, -1]
    with pytest.raises(HandrailError, match="25"):
        check_edges(pd.Series([0, 25]), [0, 10, 20])


def test_d4_tied_quantiles_give_no_empty_or_repeated_bin():
    binned = binned_by_quantiles(pd.Series([0] * 7 + [4, 9]), 3)
    assert binned.value_counts().to_dict() == {"under 4": 7, "4 or more": 2}


def test_d4_equal_widths_cut_at_the_middle():
    binned = binned_by_width(pd.Series([0, 1, 2, 3, 100]), 2)
    assert binned.tolist() == ["under 50"] * 4 + ["50 or more"]


def test_a_number_on_a_decimal_cut_is_in_the_bin_that_its_label_names():
    assert codes(binned_by_width, [0.1, 0.2, 0.3, 0.4, None], 3) == [0, 1, 2, 2, -1]


def test_quantile_bins_are_even_without_ties_and_never_empty_with_them():
    assert codes(binned_by_quantiles, [*range(6), None], 3) == [0, 0, 1, 1, 2, 2, -1]
    rng = np.random.default_rng(0)
    for bins in range(2, 30):
        counts = binned_by_quantiles(pd.Series([0, 9, *rng.poisson(1, 20)]), bins).value_counts()
        assert counts.min() > 0
        assert 2 <= len(counts) <= bins


@pytest.mark.parametrize("binning", [binned_by_quantiles, binned_by_width])
@pytest.mark.parametrize(
    ("values", "bins"), [([3, 3], 2), ([None], 2), ([1, np.inf], 2), ([1, 2], 1), ([1, 2], 101)]
)
def test_what_cannot_be_binned_is_named(binning, values, bins):
    with pytest.raises(HandrailError, match="height"):
        codes(binning, values, bins)


def test_the_cut_in_a_bins_name_sorts_numbers_as_the_study_did():
    numbers = pd.Series([1 / 3, 0.5, 2 / 3, 1.0, None])
    binned = binned_by_quantiles(numbers, 2)
    cut = float(binned.cat.categories[1].split()[0])
    assert binned.cat.codes.tolist() == codes(binned_by_cuts, numbers, [cut]) == [0, 0, 1, 1, -1]
