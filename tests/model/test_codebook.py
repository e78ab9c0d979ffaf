import pytest

from handrail.model.codebook import GAP, Codebook, Dimension, Factor, parse_cue
from handrail.model.errors import HandrailError


def test_a_cue_is_parsed_into_slots():
    (slots,) = parse_cue("wet/icy...(<top>/top step) 坠落", {"top": ["roof", "deck"]}).terms
    assert slots == (("wet", "icy"), GAP, ("roof", "deck", "top step"), ("坠落",))


@pytest.mark.parametrize(
    ("cue", "message"),
    [
        ("", "begin and end"),
        ("... fell", "begin and end"),
        ("slip*", "'*' cannot stand"),
        ("(a/b", "no partner"),
        ("((a/b)/c)", "nested"),
        ("a//b", "word is missing"),
        ("(a ... b/c)", "cannot stand"),
        ("<tols>", "Did you mean 'tools'"),
        ("a ... b ... c ... d ... e", "more than 3 gaps"),
    ],
)
def test_faulty_cues(cue, message):
    with pytest.raises(HandrailError) as caught:
        parse_cue(cue, {"tools": ["saw"]})
    assert message in str(caught.value)


def test_states():
    assert Factor("f", "d", states=["no", "yes"], bad_state="no").states == ("no", "yes")
    with pytest.raises(HandrailError, match="two different states"):
        Factor("f", "d", states=("yes", "yes"))
    with pytest.raises(HandrailError, match="bad state"):
        Factor("f", "d", states=("low", "high"))


@pytest.mark.parametrize(
    ("factors", "message"),
    [
        ([Factor("f", "d"), Factor("f", "d")], "'f' twice"),
        ([Factor("f", "e")], "unknown dimension"),
        ([Factor("f", "d", ignore=("(a",))], "faulty"),
    ],
)
def test_faulty_books(factors, message):
    with pytest.raises(HandrailError, match=message):
        Codebook("b", [Dimension("d")], factors)
