"""One report as one coder sees it, and the decisions that they can make on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from handrail.authoring.checking.questions import Question
from handrail.authoring.checking.suggestions import Span
from handrail.model.decisions import Decision, Passage, time_now


@dataclass(frozen=True)
class CoderDecision:
    present: bool | None
    """None is no decision."""
    spans: tuple[Passage, ...] = ()
    dropped: tuple[Passage, ...] = ()
    """The machine's quotes that the coder has removed."""


Votes = dict[str, CoderDecision]


@dataclass(frozen=True)
class FactorCode:
    factor: str
    present: bool
    """This coder's decision, or else the machine's code."""
    own: CoderDecision
    quotes: Sequence[Span]
    denials: Sequence[Span]
    """The words that rule it out."""
    passed_over: Sequence[Span]
    """The words that show it, where it is not the choice in its `one_of` dimension."""
    hints: Sequence[Span]
    """The sentence that speaks for a code that was inferred."""
    basis: str
    """Of a code without a quote: "column" or one of INFERRED."""


@dataclass(frozen=True)
class CodedReport:
    """It holds nothing of other coders. `seen` has this one's decisions on it at that time."""

    row: int
    by: str
    text: str
    codes: Mapping[str, FactorCode]
    seen: tuple[Decision, ...]
    why_again: str
    was_checked: bool
    """Whether this coder has been through it, if only before some of its factors were added."""
    unaided: bool
    """Whether the machine's suggestions are left out."""

    @property
    def unanswered(self) -> list[str]:
        return [name for name, code in self.codes.items() if code.own.present is None]

    def accepting(self, factor: str, selected: Span | None = None) -> Votes:
        own = self.codes[factor].own
        spans = own.spans
        if selected and (words := self.text[slice(*selected)].strip()):
            start = self.text.index(words, selected[0])
            span = start, start + len(words)
            spans = (*_others(spans, span), Passage(*span, words, time_now()))
        return {factor: CoderDecision(True, spans, own.dropped)}

    def chosen(self, question: Question) -> str | None:
        return next((name for name in question.factors if self.codes[name].present), None)

    def choosing(
        self, question: Question, factor: str | None, selected: Span | None = None
    ) -> Votes:
        """A yes to this factor, if there is one, and a no to the question's others."""
        noes = {name: CoderDecision(False) for name in question.factors}
        return noes | (self.accepting(factor, selected) if factor else {})

    def unquoting(self, question: Question, span: Span) -> Votes:
        """A yes to the code as shown, without this quote. Nothing if it has no such quote."""
        if not (factor := self.chosen(question)) or span not in self.codes[factor].quotes:
            return {}
        votes = self.choosing(question, factor)
        # Where the coder has marked the very words that the machine did, both quotes must go.
        gone, yes = Passage(*span, self.text[slice(*span)], time_now()), votes[factor]
        dropped = (*_others(yes.dropped, span), gone)
        return votes | {factor: replace(yes, spans=_others(yes.spans, span), dropped=dropped)}

    def confirming(self) -> Votes:
        """Decisions that confirm every undecided code as shown, yes or no."""
        return {name: CoderDecision(self.codes[name].present) for name in self.unanswered}


def _others(passages: Sequence[Passage], span: Span) -> tuple[Passage, ...]:
    return tuple(one for one in passages if (one.start, one.end) != span)
