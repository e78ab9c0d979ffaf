import json
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest

from handrail.model.errors import HandrailError
from handrail.text.saturation import saturation


def mentions(*pairs):
    return pd.DataFrame(list(pairs), columns=["report", "concept"])


def test_a_small_case_matches_a_count_by_hand():
    found = mentions((0, "a"), (0, "a"), (1, "a"), (1, "b"), (3, "c"), (3, "c"))
    result = saturation(found, 4, share=0.5)
    assert (result.first, result.rest, result.concepts, result.new_concepts) == (2, 2, 3, ("c",))
    assert result.curve == ((0, 0), (1, 1), (2, 2), (3, 2), (4, 3))
    assert result.chance_new == 2 / 4
    assert json.loads(json.dumps(asdict(result)))["first"] == 2


def test_the_order_lists_positions_from_earliest_to_latest():
    found = mentions((0, "a"), (1, "b"), (2, "c"))
    assert saturation(found, 3, order=[1, 2, 0]).new_concepts == ("a",)


def test_368_reports_split_258_and_110_and_no_mention_is_no_saturation():
    result = saturation(mentions(), 368)
    assert (result.first, result.rest, result.chance_new) == (258, 110, 1.0)
    assert len(result.curve) <= 201


def test_the_chance_of_a_new_concept_is_near_the_true_unseen_share():
    shares = 1 / np.arange(1, 5001)
    shares /= shares.sum()
    drawn = np.random.default_rng(1).choice(5000, 4000, p=shares)
    result = saturation(mentions(*enumerate(map(str, drawn))), 4000)
    assert result.chance_new == pytest.approx(1 - shares[np.unique(drawn)].sum(), abs=0.025)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"order": [0, 0]}, "order"), ({"share": 70}, "share"), ({"reports": 1}, "none of")],
)
def test_faulty_arguments_are_refused(options, words):
    with pytest.raises(HandrailError, match=words):
        saturation(mentions((1, "a")), **{"reports": 2, **options})
