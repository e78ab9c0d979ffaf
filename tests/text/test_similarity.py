import numpy as np
import pytest

from handrail.text.similarity import index_terms, most_similar


def test_words_find_the_nearest_report_in_either_language():
    past = ["A ladder slid on ice.", "The crane hook struck him.", "工人从脚手架坠落", ""]
    new = ["脚手架倒塌", "Struck by a crane."]
    nearest, scores = most_similar(
        new, index_terms(past), np.zeros((2, 1), bool), np.zeros((4, 1), bool), 9
    )
    assert nearest[:, 0].tolist() == [2, 1]
    assert scores.shape == (2, 4)
    assert scores[0, 1] == 0


def test_without_texts_similarity_is_the_cosine_of_the_factors():
    past = np.array([[1, 0], [1, 1], [0, 1]], bool)
    nearest, scores = most_similar([""], index_terms([""] * 3), past[:1], past, 3)
    assert nearest.tolist() == [[0, 1, 2]]
    assert scores[0] == pytest.approx([1, 0.5**0.5, 0])
