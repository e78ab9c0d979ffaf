import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from handrail import HandrailError, code, read_codebook
from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.text import regression
from handrail.text.features import read_features
from handrail.text.training import cross_coded, reports_to_check, train_coder

BOOK = Codebook(
    "site",
    (Dimension("all"),),
    (
        Factor("slip", "all", hazards=("slip", "滑倒")),
        Factor("wind", "all"),
        Factor("harness", "all", safeguards=("harness",)),
    ),
)
# Each event with whether it is a slip and whether it is wind.
ENGLISH = {
    "He slipped on mud.": (1, 0),
    "His boots skidded away.": (1, 0),
    "A gust took the sheet.": (0, 1),
    "The pay slip was late.": (0, 0),
    "He had no harness.": (0, 0),
}
CHINESE = {"工人滑倒。": (1, 0), "脚下一溜。": (1, 0), "突遇大风。": (0, 1), "吊物伤人。": (0, 0)}


def corpus(events=ENGLISH, copies=30):
    rows = [
        (f"Site {n}. {event}", *shows) for n in range(copies) for event, shows in events.items()
    ]
    table = pd.DataFrame(rows, columns=["text", "slip", "wind"])
    return table.pop("text"), table


@pytest.mark.parametrize("events", [ENGLISH, CHINESE])
def test_learns_new_wording_and_marks_it_as_inferred(events):
    coder = train_coder(BOOK, *corpus(events))
    texts = [f"Day one. {event} Work stopped." for event in events]
    coding = code(coder, texts)
    assert coding.table[["slip", "wind"]].to_numpy().tolist() == list(map(list, events.values()))
    hints = [
        (h.factor, texts[h.report][h.sentence_start : h.sentence_end])
        for h in coding.hints.itertuples()
    ]
    assert hints == [("slip", list(events)[1]), ("wind", list(events)[2])]
    assert np.argwhere(coding.inferred).tolist() == [[1, 0], [2, 1]]
    assert coding.quotes.query("factor == 'slip'").report.tolist() == [0]
    assert not coding.ruled_out["slip"].any()


def test_hints_keep_their_place_across_batches():
    texts = ["Work went on. " * 40_000, "", "Day one. A gust took the sheet."]
    hint = code(train_coder(BOOK, *corpus()), texts).hints.iloc[-1]
    assert (hint.report, hint.sentence_start, hint.sentence_end) == (2, 9, len(texts[2]))


def test_a_factor_without_labels_keeps_its_cues():
    texts, labels = corpus()
    coding = code(train_coder(BOOK, texts, labels.assign(slip=None)), texts)
    assert coding.table[["slip", "harness"]].equals(code(BOOK, texts).table[["slip", "harness"]])


def test_one_label_raises_the_chance_of_its_own_wording():
    texts, labels = corpus()
    coder = train_coder(BOOK, texts[1:2], labels[1:2])
    alike, unlike = coder.probabilities(read_features(BOOK, [texts[6], texts[7]]))[:, 0]
    assert alike > 2 * unlike


@pytest.mark.parametrize(("row", "label"), [(0, 0), (0, 1), (1, 0), (1, None)])
def test_one_label_does_not_overturn_the_cues(row, label):
    texts = corpus()[0]
    coder = train_coder(BOOK, texts[row : row + 1], pd.DataFrame({"slip": [label]}))
    assert code(coder, texts).table.equals(code(BOOK, texts).table)


def test_blank_texts_and_bare_books_infer_nothing():
    texts, labels = corpus()
    coder = train_coder(BOOK, texts, labels.assign(wind=1))
    for blank in ([], [""], [None, " ", "..."]):
        assert not code(coder, blank).table.any(axis=None)
    assert code(train_coder(BOOK, [], pd.DataFrame()), texts).hints.empty
    assert not code(BOOK, texts).inferred.any(axis=None)


def test_row_order_changes_nothing():
    texts, labels = corpus(copies=8)
    order = np.random.default_rng(0).permutation(len(texts))
    one, other = (
        train_coder(BOOK, texts, labels),
        train_coder(BOOK, texts[order], labels.loc[order]),
    )
    assert np.array_equal(one.weights, other.weights)
    assert np.array_equal(one.thresholds, other.thresholds)


def test_cross_coding_learns_a_pattern_but_cannot_recall_noise():
    texts, labels = corpus()
    labels = labels.astype(float)
    labels[:5] = np.nan
    crossed = cross_coded(BOOK, texts, labels)
    assert crossed[["slip", "wind"]].equals(labels[5:].astype(bool))

    rng = np.random.default_rng(0)
    texts = [" ".join(map(str, rng.integers(9999, size=8))) for _ in range(100)] * 2
    noise = pd.DataFrame({"wind": np.tile(rng.random(100) < 0.5, 2)})
    assert (cross_coded(BOOK, texts, noise).wind == noise.wind).mean() < 0.65


def test_labels_that_are_classes_give_one_code_a_report():
    texts, labels = corpus(dict(list(ENGLISH.items())[:3]))
    table = code(train_coder(BOOK, texts, labels), ["He slipped in a gust.", "Unknown."]).table
    assert table.sum(axis=1).tolist() == [1, 1]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"slips": [1]}, "not a factor"),
        ({"slip": [2]}, "row 1 is '2'"),
        ({"slip": ["maybe"]}, "row 1 is 'maybe'"),
        ({"slip": [1, 0]}, "a row for each"),
    ],
)
def test_faulty_labels_are_named(labels, message):
    with pytest.raises(HandrailError, match=message):
        train_coder(BOOK, ["He slipped."], pd.DataFrame(labels))


def test_proposals_skip_checked_blank_and_copied_reports():
    texts = ["He slipped.", "He slipped.", "", "Lunch came.", "No harness.", "No harness."]
    assert reports_to_check(BOOK, texts, 9, exclude=[0]) == [4, 3]
    coder = train_coder(BOOK, *corpus())
    assert sorted(reports_to_check(coder, texts, 9)) == [0, 3, 4]


def test_regression_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    design, variances = rng.normal(size=(200, 6)) / 3, rng.uniform(0.2, 2, 6)
    labels = (design[:, 0] + rng.normal(size=200) / 3 > 0).astype(float)
    weights, bias = regression.fit_logistic(
        csr_array(design), labels, np.zeros(200), variances, 1.0
    )
    scales = np.sqrt(np.append(variances, 1))
    peer = LogisticRegression(fit_intercept=False, tol=1e-8)
    peer.fit(np.column_stack([design, np.ones(200)]) * scales, labels)
    assert [*weights, bias] == pytest.approx(peer.coef_[0] * scales, abs=0.02)


@pytest.mark.parametrize(
    ("text", "factors"),
    [
        ("The ladder had not been secured.", {"ladder", "unsecured"}),
        ("The scaffold did not collapse.", {"scaffold"}),
        ("He felt faint, and he collapsed.", set()),
        ("工人未经培训，在屋面滑倒。", {"untrained", "roof", "slip"}),
        ("钢丝绳断裂，脚手架坍塌。", {"equipment failure", "scaffold", "collapse"}),
    ],
)
def test_construction_codebook(text, factors):
    row = code(read_codebook("construction"), [text]).table.iloc[0]
    assert set(row.index[row]) == factors
