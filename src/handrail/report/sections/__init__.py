"""The sections of a report, each built from the results alone."""

from handrail.report.content import Points, Report, Section
from handrail.report.findings import main_findings, scope
from handrail.report.sections.cautions import cautions_section
from handrail.report.sections.coding import coding_section
from handrail.report.sections.corpus import corpus_section
from handrail.report.sections.diagnosis import diagnosis_section
from handrail.report.sections.experts import experts_section
from handrail.report.sections.factors import factors_section
from handrail.report.sections.methods import methods_section
from handrail.report.sections.network import network_section
from handrail.report.sections.risk import risk_section
from handrail.report.sections.scenarios import scenarios_section
from handrail.study.results import Results


def compose(results: Results) -> Report:
    sections = [
        Section("findings", "Main findings", [Points(main_findings(results))]),
        corpus_section(results),
        factors_section(results),
        risk_section(results),
        experts_section(results),
        network_section(results),
        diagnosis_section(results),
        scenarios_section(results),
        coding_section(results),
        cautions_section(results),
        methods_section(results),
    ]
    kept = [section for section in sections if section.blocks]
    return Report(results.title, scope(results), results.note, kept)
