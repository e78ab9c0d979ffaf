"""The audit's findings."""

from itertools import groupby

from handrail.model.language import t
from handrail.model.wording import sentences
from handrail.report.content import Caution, Section
from handrail.study.results import Results

HEADINGS = {
    "source-silent": "Silence is not absence",
    "no-controls": "There is no safe work to compare with",
    "outcome-leak": "A factor restates the outcome",
    "derived-column": "A column is made from others",
    "no-better-than-baseline": "The network does no better than a guess",
    "implausible-direction": "A hazard seems to protect",
    "period-shift": "The years differ",
    "unchecked-coder": "The codes are unchecked",
    "unmatched-decisions": "Some decisions were not applied",
    "model-unanswered": "The language model left some reports out",
    "unidentified": "The reports cannot settle a hidden node",
    "duplicates": "Some texts repeat",
    "constant-factor": "Some factors never vary",
    "unstable-arc": "Some arcs are unsteady",
    "sparse-table": "Some tables are thinly filled",
}


def cautions_section(results: Results) -> Section:
    """One entry for each code, with each remedy said once."""
    cautions = []
    for code, group in groupby(results.audit, key=lambda finding: finding.code):
        found = list(group)
        text = sentences(*(one.message for one in found))
        remedy = sentences(*dict.fromkeys(one.remedy for one in found))
        cautions.append(Caution(code, t(HEADINGS[code]), text, remedy))
    return Section("audit", t("What could mislead"), cautions)
