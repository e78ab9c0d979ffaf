"""What the reports rule out."""

from handrail.analyses.ruled_out.groups import ruling_out
from handrail.analyses.ruled_out.results import WithRuledOut
from handrail.model.language import t
from handrail.report.cells import count_cell
from handrail.report.content import Cell, Row, Section, Table
from handrail.report.evidence import quote_evidence

SHOWN = 8


def ruled_out_section(results: WithRuledOut) -> Section:
    table = Table(
        t("Factors that reports say were absent"),
        t(
            "These reports do not count towards the factor. Each row has quotes from reports "
            "drawn at random: if one does not deny the factor, mend the codebook."
        ),
        [t("Factor ruled out"), t("Reports")],
        [
            Row(
                [Cell(row.factor), count_cell(row.count)],
                evidence=[quote_evidence(row.quotes)] if row.quotes else (),
                reports=ruling_out(row.factor).reports,
            )
            for row in results.ruled_out
        ],
        shown=SHOWN,
    )
    return Section("ruled-out", t("What the reports rule out"), [table] if table.rows else [])
