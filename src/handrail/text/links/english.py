"""The rules for English links, and the words that deny a link."""

from handrail.text.links import cause_first, effect_first
from handrail.text.links.connectives import Kind
from handrail.text.links.phrases import NOUN
from handrail.text.links.sentence import Connective, Sentence, Span

RULES = cause_first.RULES | effect_first.RULES


def is_denied(at: Sentence, word: Connective, cause: Span, effect: Span) -> bool:
    """Whether the words around a link take it back, or name no cause."""
    return bool(
        at.ends_with("N(?:l|a|v[Tsr])*|aNv", word.start) >= 0  # "did not cause"
        or at.begins("(?:ha)?N(?:[lnv]{0,2}[me]|n$|b)", *effect)  # "no injuries resulted from"
        or (at.begins("m|[^va]*$", *effect) and at.ends_with("N[nmev,&r]+", effect[0]) >= 0)
        or any("M" in at.finer[start:end] for start, end in (cause, effect))  # "may have slipped"
        or (word.kind == Kind.CAUSED and at.begins(f"N{NOUN}+$", *cause))  # "no defect caused"
        or (at.classes[word.start - 1] == "c" and at.find("N", *cause))  # "not a slip that caused"
        or at.begins("[dl]*u+n?$|[alv]*u|[Nh]*$", *cause)  # "due to an unknown reason"
    )
