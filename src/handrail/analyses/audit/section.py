"""The audit's findings."""

from itertools import groupby

from handrail.analyses.audit.results import WithAudit
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import quoted, sentences
from handrail.report.content import Caution, Section

HEADINGS = {
    "setting-left-out": "Some settings could not be used",
    "source-silent": "Silence is not absence",
    "no-controls": "There is no safe work to compare with",
    "outcome-leak": "A factor restates the outcome",
    "derived-column": "A column is made from others",
    "no-better-than-baseline": "The network does little or no better than a baseline",
    "implausible-direction": "A hazard seems to protect",
    "period-shift": "The years differ",
    "unchecked-coder": "The codes are unchecked",
    "inferred-from-definition": "Some codes rest on a definition alone",
    "recheck-split": "Decisions to check again",
    "unmatched-decisions": "Some decisions were not applied",
    "model-unanswered": "The language model left some reports out",
    "unidentified": "The reports cannot settle a hidden node",
    "duplicates": "Some texts repeat",
    "constant-factor": "Some factors never vary",
    "unstable-arc": "Some arcs are unsteady",
    "sparse-table": "Some tables are thinly filled",
}


def cautions_section(results: WithAudit) -> Section:
    """One entry for each code, with each remedy said once."""
    cautions = []
    for code, group in groupby(results.audit, key=lambda finding: finding.code):
        found = list(group)
        text = sentences(*(retold(one.message) for one in found))
        remedy = sentences(*dict.fromkeys(retold(one.remedy) for one in found))
        cautions.append(Caution(code, t(HEADINGS[code]), text, remedy))
    return Section("audit", t("What could mislead"), cautions)


def leak_caution(results: WithAudit) -> str:
    names = [name for one in results.audit if one.code == "outcome-leak" for name in one.subjects]
    if not names:
        return ""
    return t("What only restates the outcome is left out: {names}.", names=quoted(names))
