"""Where coders differ, and the further vote that settles it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.authoring.checking.questions import Place, Question
from handrail.authoring.checking.suggestions import Span
from handrail.model.decisions import NEWEST_FORMAT, Decision
from handrail.model.errors import HandrailError
from handrail.study.decisions.applying import MatchedDecisions
from handrail.study.names import folded
from handrail.text.agreement import Agreement


@dataclass(frozen=True)
class Answer:
    by: str
    factor: str | None
    """None is a no, or "not stated"."""
    quotes: Sequence[Span] = ()


@dataclass(frozen=True)
class Dispute:
    row: int
    question: Question
    answers: Sequence[Answer]
    settlement: Answer | None
    verdict: str | None
    """The factor that a run would use."""
    seen: Sequence[Decision]

    @property
    def is_open(self) -> bool:
        return _is_open(self.answers, self.settlement, self.verdict)


def _is_open(answers: Sequence[Answer], settlement: Answer | None, verdict: str | None) -> bool:
    """Whether the verdict is no more than the latest answer in a tie."""
    if settlement and settlement.factor == verdict:
        return False
    ballots = Counter(one.factor for one in (*answers, settlement) if one)
    return list(ballots.values()).count(max(ballots.values(), default=0)) > 1


_Cast = dict[Place, dict[str, Answer]]


def _answers(coding: ManualCoding, votes: pd.DataFrame, rows: Sequence[int]) -> _Cast:
    """Each person's one answer to each question, in these reports."""
    cast: _Cast = {}
    cells = votes.loc[votes["report"].isin(rows), ["report", "factor", "coder", "present"]]
    for row, name, by, present in cells.to_numpy().tolist():
        given = cast.setdefault((row, coding.asking[name]), {})
        if present or by not in given:
            given[by] = Answer(by, name if present else None)
    return cast


def _standing(
    coding: ManualCoding, decided: MatchedDecisions, places: Sequence[Place]
) -> list[tuple[list[Answer], Answer | None, str | None]]:
    """For each place: the coders' answers, the settlement and the verdict."""
    rows = [row for row, _ in places]
    tables = decided.votes, decided.settlements, decided.final.assign(coder="")
    votes, settled, final = (_answers(coding, table, rows) for table in tables)
    return [
        (
            sorted(votes.get(place, {}).values(), key=lambda one: one.by),
            max(settled.get(place, {}).values(), key=lambda x: bool(x.factor), default=None),
            next((one.factor for one in final.get(place, {}).values()), None),
        )
        for place in places
    ]


def disputed(
    coding: ManualCoding, decided: MatchedDecisions, agreement: Agreement | None
) -> dict[Place, bool]:
    """The report's disagreements, in the random order, each with whether it is still open.

    Those from before a factor was split are left out: their reports are to be checked again.
    """
    order = coding.coded.finder.random_order
    rank = {coding.ids[row]: at for at, row in enumerate(order.tolist())}
    number = {question: at for at, question in enumerate(coding.questions)}
    found = sorted(
        (rank[str(one.report)], number[coding.asking[one.factor]])
        for one in (agreement.disagreements if agreement else ())
        if one.factor in coding.asking
    )
    places = [(int(order[at]), coding.questions[question]) for at, question in found]
    standing = _standing(coding, decided, places)
    return {place: _is_open(*one) for place, one in zip(places, standing, strict=True)}


def _with_quotes(coding: ManualCoding, row: int, answer: Answer) -> Answer:
    """Those that its coder marked, and the machine's that they saw and kept."""
    if answer.factor is None:
        return answer
    unaided = all(one.unaided for one in coding.index.decisions(folded(answer.by), row))
    code = coding.report(row, answer.by, unaided=unaided).codes[answer.factor]
    return replace(answer, quotes=code.quotes)


def dispute_at(coding: ManualCoding, row: int, question: Question) -> Dispute:
    coding.index.refresh()
    seen = coding.index.decisions(row=row)
    decided = coding.index.matched(seen)
    ((answers, settlement, verdict),) = _standing(coding, decided, [(row, question)])
    quoted = [_with_quotes(coding, row, one) for one in answers]
    return Dispute(row, question, quoted, settlement, verdict, seen)


def settle(coding: ManualCoding, dispute: Dispute, factor: str | None, by: str) -> None:
    """Add a vote for this answer. It replaces any earlier settlement, and no coder's own answer."""
    row, question = dispute.row, dispute.question
    votes = {name: CoderDecision(name == factor) for name in question.factors}
    made = [
        replace(one, format=NEWEST_FORMAT, settles=True) for one in coding.decisions(row, by, votes)
    ]

    def check() -> None:
        now = dispute_at(coding, row, question)
        if (now.answers, now.settlement) != (dispute.answers, dispute.settlement):
            raise coding.coded_elsewhere(row)
        after = coding.index.matched([*now.seen, *made])
        if _standing(coding, after, [(row, question)])[0][2] != factor:
            raise HandrailError(
                "One more vote would not outweigh the coders who chose otherwise.",
                "Nothing was saved. One of them must change their own answer first.",
            )

    coding.save(made, dispute.seen, check)
