"""The results of a study of reports, and what is written from them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from handrail.analyses.composing import compose
from handrail.analyses.corpus.findings import scope
from handrail.analyses.hierarchy.section import top_misfit
from handrail.analyses.listing import ANALYSES, AnalysisResults
from handrail.analyses.page_one import answers_to_questions, main_findings, opening
from handrail.analyses.risk.wording import network_meaning
from handrail.model.language import speaking
from handrail.model.network import Network
from handrail.model.wording import sentences
from handrail.report.content import Paragraph, Question, Report
from handrail.report.outputs import write_quotes
from handrail.study.results import as_json, in_order, plain_fields

# results.json keeps its order of keys, so that runs can be compared as text. New keys go last.
_KEY_ORDER = """
    scenario_factors scenario_search scenario_index_alpha outside_scenarios scenarios
    structure_method outcome_model experts arcs left_out_arcs pruning unseen_rows format title note
    design reports outcome delphi coding coverage nothing_mentioned factors diagnosis forward
    hierarchy validation differences measures inspection time patterns fault_tree sensitivity
    comparison audit method
"""


@dataclass(frozen=True)
class Finding:
    """A finding on page one, in the report's language."""

    question: Literal["how", "worse", "changing", "first"]
    lead: str
    text: str
    caution: str
    claim: bool


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Results(AnalysisResults):
    findings: tuple[Finding, ...] = ()

    def with_findings(self) -> "Results":
        """Last of all, since findings are worded from results that are masked already."""
        keys: dict[Question, Any] = {one: one.name.lower() for one in Question}
        with speaking(self.method.settings["language"]):
            found = main_findings(self)
        findings = (Finding(keys[x.question], x.lead, x.text, x.caution, x.claim) for x in found)
        return replace(self, findings=tuple(findings))

    @property
    def model(self) -> Network:
        return self.network

    def model_meaning(self) -> str:
        return sentences(network_meaning(self), top_misfit(self))

    def summary(self) -> tuple[str, dict[str, list[Paragraph]]]:
        answers = {
            answer.heading: [
                Paragraph(sentences(x.text, x.caution), x.lead) for x in answer.findings
            ]
            for answer in answers_to_questions(self)
        }
        return scope(self), {"": [opening(self)], **answers}

    def report(self) -> Report:
        return compose(self)

    def write_files(self, folder: Path) -> None:
        write_quotes(self.quote_file, folder / "quotes.csv")
        for analysis in ANALYSES:
            analysis.write(self, folder)

    def to_json(self) -> str:
        return as_json(in_order(plain_fields(self), _KEY_ORDER))

    def __repr__(self) -> str:
        return (
            f"<Results of {self.title!r}: {self.reports.used:,} reports, {len(self.factors)} "
            f"factors, {len(self.arcs)} arcs, {len(self.audit)} audit findings>"
        )
