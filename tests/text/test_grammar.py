from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.text.coder import code


def test_a_topic_counts_whatever_is_said_of_it():
    factor = Factor("f", "d", mentions="ladder", ignore="ladder truck")
    texts = ["He had no ladder.", "Use ladders.", "He should use a ladder.", "A ladder truck came."]
    coding = code(Codebook("t", (Dimension("d"),), (factor,)), texts)
    assert coding.table.f.tolist() == [True, True, True, False]
    assert not coding.ruled_out.f.any()
