"""Chinese reads as it should, where a PDF has broken its lines or a name meets a sentence."""

import re

from handrail.exploring.texts import Mark, pieces
from handrail.model.language import speaking, t
from handrail.workbench.coding.drawing import marked_text

WRAPPED = "工作面发生顶\n板事故。\n间接原因\n支护不及\r\n时\n\nThe roof\nfell"
JOINED = "工作面发生顶板事故。\n间接原因\n支护不及时\n\nThe roof\nfell"


def test_explore_joins_wrapped_lines():
    shown = pieces(WRAPPED, [Mark(5, 10, "Collapse")])
    assert "".join(one.text for one in shown) == JOINED
    assert [one.text for one in shown if one.marks] == ["顶板事故"]


def test_the_code_page_hides_wraps_but_keeps_them_for_counting_selections():
    html = marked_text(WRAPPED, [(5, 10, "", 0, "Collapse")]).replace("&#13;", "\r")
    assert re.sub("<[^>]*>", "", html) == WRAPPED
    assert re.sub(r"<span hidden>\s</span>|<[^>]*>", "", html) == JOINED


def test_a_name_that_ends_in_accident_does_not_say_it_twice():
    with speaking("zh"):
        assert t("{name}事故 3 起", name="较大事故") == t("{name}事故 3 起", name="较大")
