import numpy as np
import pandas as pd
import pytest

from handrail.model.cases import cell_labels


def cells(column):
    codes, labels = cell_labels(column)
    assert codes.dtype == np.int32
    return [labels[code] if code >= 0 else None for code in codes]


@pytest.mark.parametrize("dtype", [object, "str", "string", "category"])
def test_d1_words_that_look_missing_are_states(dtype):
    column = pd.Series(["None", "NA", "null", "Helmet", "", "  ", None], dtype=dtype)
    assert cells(column) == ["None", "NA", "null", "Helmet", None, None, None]
    assert len(cell_labels(column)[1]) == 4


def test_d2_labels_are_not_retyped():
    labels = ["no", "yes", "on", "01", "1", "True"]
    assert cells(pd.Series(labels)) == labels


def test_numbers_and_truth_values_are_labelled_as_typed():
    assert cells(pd.Series([1.0, np.nan, 2.5])) == ["1", None, "2.5"]
    assert cells(pd.Series([True, None, False], dtype="boolean")) == ["True", None, "False"]
    assert cells(pd.Series([True, 1, 1.0, "1", pd.NA])) == ["True", "1", "1", "1", None]
    assert cell_labels(pd.Series([1, 1.0, "1"]))[1] == ("1",)


def test_order_of_states_ignores_order_of_rows():
    column = pd.Series(["b", "10", "-3", "2", "a"])
    assert cell_labels(column)[1] == cell_labels(column[::-1])[1] == ("-3", "2", "10", "a", "b")


def test_categorical_keeps_unused_categories_in_order():
    codes, labels = cell_labels(pd.Series(pd.Categorical(["no", None], ["yes", "no", "maybe"])))
    assert (codes.tolist(), labels) == ([1, -1], ("yes", "no", "maybe"))
