"""Page one: of all that the analyses found, the few findings that answer a director's questions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from handrail.analyses.audit.section import leak_caution
from handrail.analyses.corpus.findings import (
    blank_outcomes,
    empty_years,
    outcome_definition,
    outcome_line,
    silence_caution,
)
from handrail.analyses.factors.findings import coder_caution
from handrail.analyses.listing import ANALYSES, AnalysisResults
from handrail.analyses.risk.findings import design_caveat
from handrail.analyses.risk.wording import risk_columns
from handrail.analyses.trends.findings import break_caution
from handrail.model.language import t
from handrail.model.wording import sentences
from handrail.report.content import Answer, Block, Headline, Paragraph, Question, Section
from handrail.report.selections import having
from handrail.study.names import plain

MOST = {Question.HOW: 3, Question.WORSE: 3, Question.CHANGING: 2, Question.FIRST: 3}
SMALLEST = 0.03
"""The least share of the accidents for which a finding is worth the space, beside a larger one."""
ON_CAUSES = ("factors", "fault-tree", "hierarchy")
"""The sections whose findings rest on all causes at once."""


def page_one(results: AnalysisResults) -> Section:
    answers = answers_to_questions(results)
    blocks: list[Block] = [opening(results)]
    figures = [(answer, one.figure) for answer in answers for one in answer.findings if one.figure]
    for answer in answers:
        blocks += [answer, *(figure for owner, figure in figures[:1] if owner is answer)]
    return Section("findings", t("Main findings"), [*blocks, *_terms(results, answers)])


def opening(results: AnalysisResults) -> Paragraph:
    unchecked = any(one.code == "unchecked-coder" for one in results.audit)
    text = sentences(
        "" if _is_death(results) else outcome_definition(results.severity),
        blank_outcomes(results),
        empty_years(results),
        t("The texts were coded by machine, and some codes are wrong or missed.")
        if unchecked
        else None,
        design_caveat(results),
    )
    told = [("", having(results.outcome.name) if results.outcome else ())]
    return Paragraph(text, lead=outcome_line(results), reports=told)


def main_findings(results: AnalysisResults) -> list[Headline]:
    return [one for answer in answers_to_questions(results) for one in answer.findings]


def answers_to_questions(results: AnalysisResults) -> list[Answer]:
    offered = [one for analysis in ANALYSES for one in analysis.headlines(results)]
    said: set[str] = set()
    answers = []
    for question in Question:
        findings = []
        for one in chosen([one for one in offered if one.question is question], MOST[question]):
            cautions = [x for x in _cautions(results, one) if x and x not in said]
            said.update(cautions)
            texts = one.lead, one.text, sentences(*cautions)
            lead, text, caution = (_without_codes(results, x) for x in texts)
            findings.append(replace(one, lead=lead, text=text, caution=caution))
        answers.append(Answer(_heading(results, question), findings or [_open(results, question)]))
    return answers


def chosen(offered: Iterable[Headline], most: int) -> Sequence[Headline]:
    """The largest claims that each tell of something new. Failing those, that there is none."""
    ranked = sorted(offered, key=lambda one: (not one.opens, -one.size))
    claims = [one for one in ranked if one.claim]
    kept: list[Headline] = []
    for one in claims:
        wider = (x for x in claims if x.about != one.about and x.size >= one.size / 2)
        repeats = one.about and any(one.about <= other.about for other in (*kept, *wider))
        if one.opens or (not repeats and (one.size >= SMALLEST or not kept)):
            kept.append(one)
    return kept[:most] or ranked[:1]


def _cautions(results: AnalysisResults, finding: Headline) -> Iterator[str]:
    yield finding.caution
    rows = [row for row in results.factors if {row.name, row.factor} & finding.about]
    if finding.table in ON_CAUSES or any(row.is_cause for row in rows):
        yield silence_caution(results)
    yield coder_caution(results, rows)
    if finding.question is Question.WORSE:
        yield leak_caution(results)
        yield break_caution(results) if finding.claim else ""


def _without_codes(results: AnalysisResults, text: str) -> str:
    for row in results.factors:
        text = text.replace(f"“{row.name}”", f"“{plain(row.name)}”")
    return text


def _terms(results: AnalysisResults, answers: Sequence[Answer]) -> Iterator[Paragraph]:
    """A name such as "Harmful substance" can mean less, or more, than a reader takes it to."""
    leads = "".join(one.lead for answer in answers for one in answer.findings)
    defined = {plain(row.name): row.definition for row in results.factors if row.definition}
    named = sorted((at, x) for x in defined if (at := leads.find(f"“{x}”")) >= 0)
    terms = [t("{node}: {state}", node=x, state=defined[x]) for _, x in named]
    if terms := [*terms, *([outcome_definition(results.severity)] if _is_death(results) else [])]:
        yield Paragraph(sentences(*terms), lead=t("What the names mean."))


def _is_death(results: AnalysisResults) -> bool:
    """Any other name of an outcome must be explained at once."""
    return results.severity is not None and results.severity.name in ("fatal", "死亡")


def _heading(results: AnalysisResults, question: Question) -> str:
    if question is Question.WORSE and risk_columns(results) and not results.severity:
        return t("What raises the risk")
    return t(question.value)


def _open(results: AnalysisResults, question: Question) -> Headline:
    """What stands under a question that no analysis answers."""
    lead, text = t("These reports give no clear answer."), ""
    if question is Question.WORSE and not results.outcome:
        lead = t("The study has no outcome, so it cannot tell.")
        text = t("Name a column of deaths, injury grades, days lost or cost under outcome.")
    return Headline(question=question, lead=lead, text=text, size=0, claim=False)
