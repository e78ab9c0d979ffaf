"""The audit's findings."""

from handrail.report.content import Caution, Section
from handrail.study.results import Results

HEADINGS = {
    "source-silent": "Silence is not absence",
    "no-controls": "There is no safe work to compare with",
    "outcome-leak": "A factor restates the outcome",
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
    cautions = [
        Caution(finding.code, HEADINGS[finding.code], finding.message, finding.remedy)
        for finding in results.audit
    ]
    return Section("audit", "What could mislead", cautions)
